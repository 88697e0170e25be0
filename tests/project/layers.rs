//! Imports point one way: down the layers of docs/architecture.md, and never in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the top. The folders in one row know nothing of each other.
const LAYERS: &[&[&str]] = &[
    &["commands"],
    &["arena", "books", "review", "training", "tui"],
    &["protocols"],
    &["records"],
    &["engine"],
    &["games"],
    &["search"],
    &["files", "shard", "stats"],
    &["types"],
];
/// Lower layers that a folder must not reach into either.
const OUT_OF_REACH: &[(&str, &str)] =
    &[("protocols", "games"), ("protocols", "search"), ("records", "search"), ("games", "files")];

/// The path of a module or an item, from the crate's root.
type Name = Vec<String>;

#[derive(Default)]
struct Module {
    imports: Vec<Name>,
    exports: Vec<Name>,
}

/// Every module under `folder`, without its tests.
fn read(folder: &Path, name: &Name, modules: &mut BTreeMap<Name, Module>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = [name.clone(), Vec::from_iter((stem != "mod").then(|| stem.clone()))].concat();
        if ["tests", "bin", "lib", "main"].contains(&stem.as_str()) {
            continue;
        } else if path.is_dir() {
            read(&path, &own, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(path).unwrap();
            modules.insert(own.clone(), parse(&text, &own));
        }
    }
}

/// The `use` lines that start at the margin.
fn parse(text: &str, own: &Name) -> Module {
    let (text, mut module) = (format!("\n{text}"), Module::default());
    for (start, names) in [("\nuse ", &mut module.imports), ("\npub use ", &mut module.exports)] {
        for statement in text.split(start).skip(1).filter_map(|rest| rest.split(';').next()) {
            let (prefix, items) = statement.split_once('{').unwrap_or(("", statement));
            for item in items.split([',', '}']).filter_map(|item| item.split_whitespace().next()) {
                names.push(absolute(&format!("{prefix}{item}"), own));
            }
        }
    }
    module
}

fn absolute(path: &str, own: &Name) -> Name {
    let mut name = own.clone();
    for (index, part) in path.split("::").enumerate() {
        match part {
            "crate" => name.clear(),
            "super" => drop(name.pop()),
            "self" => {}
            // Another crate's, unless it proves to be a child module.
            _ if index == 0 => name.extend([part.to_owned(), String::new()]),
            _ => name.push(part.to_owned()),
        }
    }
    name
}

/// The module that defines an item, through any re-exports; `None` for another crate's.
fn home(name: &Name, modules: &BTreeMap<Name, Module>) -> Option<Name> {
    if let Some(mark) = name.iter().position(String::is_empty) {
        modules.get(&name[..mark])?;
        return home(&[&name[..mark], &name[mark + 1..]].concat(), modules);
    }
    let length = (1..=name.len()).rfind(|&length| modules.contains_key(&name[..length]))?;
    let mut exports = modules[&name[..length]].exports.iter();
    match exports.find(|export| export.last() == name.get(length)) {
        Some(export) => home(export, modules),
        None => Some(name[..length].to_vec()),
    }
}

fn modules() -> BTreeMap<Name, Module> {
    let mut modules = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut modules);
    assert!(modules.values().filter(|module| !module.imports.is_empty()).count() > 100);
    modules
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let rank = |folder: &str| LAYERS.iter().position(|row| row.contains(&folder)).expect(folder);
    for (name, Module { imports, exports }) in &modules() {
        let from = name[0].as_str();
        for to in imports.iter().chain(exports).map(|import| import[0].as_str()) {
            let is_allowed =
                from == to || rank(from) < rank(to) && !OUT_OF_REACH.contains(&(from, to));
            assert!(is_allowed, "{} imports from {to}", name.join("::"));
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let modules = modules();
    let homes = |own: &Name, module: &Module| {
        let homes = module.imports.iter().filter_map(|import| home(import, &modules));
        homes.filter(|home| home != own).map(|home| home.join("::")).collect()
    };
    let mut left: BTreeMap<String, BTreeSet<String>> =
        modules.iter().map(|(name, module)| (name.join("::"), homes(name, module))).collect();
    // A file is in no circle if it imports none of those that are left, or none of them imports it.
    loop {
        let before = left.clone();
        left.retain(|name, imports| {
            imports.retain(|import| before.contains_key(import));
            !imports.is_empty() && before.values().any(|imports| imports.contains(name))
        });
        if left == before {
            break;
        }
    }
    assert!(left.is_empty(), "{left:#?}");
}
