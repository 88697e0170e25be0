//! Finds the paths that each file of a crate names, from its tokens.
//!
//! Tokens take in macros, and leave out comments and strings.

use std::collections::BTreeMap;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// The segments of a path.
pub type Name = Vec<String>;

/// What a file names, outside its tests. Each path starts at the crate's root.
#[derive(Default)]
pub struct File {
    /// The paths of private `use` items, and those in code.
    pub imports: Vec<Name>,
    /// The paths of `pub use` items of any visibility, each after the name that it binds.
    pub exports: Vec<(String, Name)>,
}

/// A path as it is written.
struct Mention {
    /// The module that it is written in.
    scope: Name,
    path: Name,
    /// The name that a `use` gives it.
    binds: Option<String>,
    is_export: bool,
}

#[derive(Default)]
struct Scanner {
    mentions: Vec<Mention>,
    test_modules: Vec<Name>,
}

/// The files of a crate, from the source of each module. The root has the empty name.
pub fn scan(sources: &BTreeMap<Name, String>) -> BTreeMap<Name, File> {
    let mut scanned = BTreeMap::new();
    let mut test_modules = Vec::<Name>::new();
    // A module sorts before its children, so it has declared them by then.
    for (name, source) in sources {
        if !test_modules.iter().any(|module| name.starts_with(module)) {
            let mut scanner = Scanner::default();
            scanner.scan(source.parse().unwrap(), name);
            test_modules.extend(scanner.test_modules);
            scanned.insert(name.clone(), scanner.mentions);
        }
    }
    scanned.into_iter().map(|(name, mentions)| (name, resolve(&mentions, sources))).collect()
}

fn resolve(mentions: &[Mention], sources: &BTreeMap<Name, String>) -> File {
    let direct = |Mention { scope, path, .. }: &Mention| {
        let is_child = sources.contains_key(&[scope, &path[..1]].concat());
        let is_ours = is_child || ["crate", "super", "self"].contains(&path[0].as_str());
        is_ours.then(|| join(scope, path))
    };
    let through_a_use = |Mention { path, .. }: &Mention| {
        let mut uses = mentions.iter().filter(|it| it.binds.as_ref() == Some(&path[0]));
        Some(join(&uses.find_map(direct)?, &path[1..]))
    };
    let mut file = File::default();
    for mention in mentions {
        // What neither finds belongs to another crate, or to this file.
        let Some(name) = direct(mention).or_else(|| through_a_use(mention)) else { continue };
        match &mention.binds {
            Some(alias) if mention.is_export => file.exports.push((alias.clone(), name)),
            _ => file.imports.push(name),
        }
    }
    file
}

fn join(start: &[String], path: &[String]) -> Name {
    let mut name = start.to_vec();
    for segment in path {
        match segment.as_str() {
            "crate" => name.clear(),
            "super" => drop(name.pop()),
            "self" => {}
            _ => name.push(segment.clone()),
        }
    }
    name
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn is_group(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}

/// The tokens after a `::` at the start.
fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [first, second, rest @ ..] if is(first, ":") && is(second, ":") => {
            matches!(first, TokenTree::Punct(colon) if colon.spacing() == Spacing::Joint)
                .then_some(rest)
        }
        _ => None,
    }
}

/// The path at the start of `tokens`, and the tokens after it and any `::` that ends it.
fn split_path(mut tokens: &[TokenTree]) -> (Name, &[TokenTree]) {
    let mut path = Name::new();
    while let [TokenTree::Ident(segment), rest @ ..] = tokens {
        path.push(segment.to_string());
        let Some(rest) = after_colons(rest) else { return (path, rest) };
        tokens = rest;
    }
    (path, tokens)
}

fn is_cfg_test(attribute: &TokenTree) -> bool {
    let text = || attribute.to_string().replace(' ', "");
    is_group(attribute, Delimiter::Bracket)
        && (text() == "[cfg(test)]" || text().starts_with("[cfg(all(test,"))
}

impl Scanner {
    fn scan(&mut self, stream: TokenStream, scope: &Name) {
        let tokens = Vec::from_iter(stream);
        let mut tokens = &tokens[..];
        while let [first, rest @ ..] = tokens {
            tokens = match rest {
                [attribute, item @ ..] if is(first, "#") && is_cfg_test(attribute) => {
                    self.skip_test_item(item, scope)
                }
                [name, TokenTree::Group(body), rest @ ..] if is(first, "mod") => {
                    self.scan(body.stream(), &join(scope, &[name.to_string()]));
                    rest
                }
                _ if is(first, "pub") => {
                    let is_restricted = |it| is_group(it, Delimiter::Parenthesis);
                    match rest {
                        [keyword, tree @ ..] | [_, keyword, tree @ ..] if is(keyword, "use") => {
                            self.scan_use(tree, scope, true)
                        }
                        // `pub(in crate::a)` imports nothing, but `pub (crate::A, B)` is a field.
                        [limit, rest @ ..]
                            if is_restricted(limit) && limit.to_string().starts_with("(in ") =>
                        {
                            rest
                        }
                        _ => rest,
                    }
                }
                // `use<'a>` in a return type is no import.
                [next, ..] if is(first, "use") && !is(next, "<") => {
                    self.scan_use(rest, scope, false)
                }
                _ => match first {
                    TokenTree::Ident(_) if after_colons(rest).is_some() => {
                        let (path, rest) = split_path(tokens);
                        let scope = scope.clone();
                        self.mentions.push(Mention { scope, path, binds: None, is_export: false });
                        rest
                    }
                    TokenTree::Group(group) => {
                        self.scan(group.stream(), scope);
                        rest
                    }
                    _ => rest,
                },
            };
        }
    }

    /// Returns the tokens after the item, field or statement that `tokens` starts with.
    fn skip_test_item<'a>(&mut self, tokens: &'a [TokenTree], scope: &Name) -> &'a [TokenTree] {
        let mut has_generics = false;
        for (index, token) in tokens.iter().enumerate() {
            has_generics |= ["fn", "impl", "struct", "enum", "type"].iter().any(|it| is(token, it));
            if is(token, "mod") {
                self.test_modules.push(join(scope, &[tokens[index + 1].to_string()]));
            }
            if is(token, ";")
                || is_group(token, Delimiter::Brace)
                || is(token, ",") && !has_generics
            {
                return &tokens[index + 1..];
            }
        }
        &[]
    }

    /// Returns the tokens after the `use` item whose tree `tokens` starts with.
    fn scan_use<'a>(
        &mut self,
        tokens: &'a [TokenTree],
        scope: &Name,
        is_export: bool,
    ) -> &'a [TokenTree] {
        let (tree, rest) = tokens.split_at(tokens.iter().take_while(|it| !is(it, ";")).count());
        for (alias, path) in leaves(tree, &[]) {
            let scope = scope.clone();
            self.mentions.push(Mention { scope, path, binds: Some(alias), is_export });
        }
        rest
    }
}

/// Each path of a `use` tree, after the name that it binds.
fn leaves(tree: &[TokenTree], prefix: &[String]) -> Vec<(String, Name)> {
    // In a macro the tree may start with `$crate`.
    let dollars = tree.iter().take_while(|token| is(token, "$")).count();
    let (path, rest) = split_path(&tree[dollars..]);
    let path = [prefix, &path].concat();
    let alias = match rest {
        [TokenTree::Group(list)] => {
            let list = Vec::from_iter(list.stream());
            let branches = list.split(|token| is(token, ",")).filter(|branch| !branch.is_empty());
            return branches.flat_map(|branch| leaves(branch, &path)).collect();
        }
        // `as name`, or `*`.
        [.., last] => Some(last.to_string()),
        [] => path.iter().rfind(|segment| *segment != "self").cloned(),
    };
    Vec::from_iter(alias.filter(|_| !path.is_empty()).map(|alias| (alias, path)))
}
