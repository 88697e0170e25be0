//! Imports point one way: down the layers of docs/architecture.md, and never in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::imports::{File, Name, scan};

/// From the top. The folders in one row know nothing of each other.
const LAYERS: &[&[&str]] = &[
    &["commands"],
    &["arena", "training", "tui"],
    &["protocols"],
    &["requests"],
    &["review", "book", "record_files"],
    &["engine"],
    &["records"],
    &["position"],
    &["games"],
    &["search", "nn"],
    &["simd"],
    &["files", "host", "shard", "sorting", "stats"],
    &["types"],
];
/// Lower layers that a folder must not reach into either.
const OUT_OF_REACH: &[(&str, &str)] = &[
    ("protocols", "games"),
    ("protocols", "search"),
    ("records", "files"),
    ("records", "search"),
    ("position", "search"),
    ("games", "files"),
    ("engine", "files"),
    ("engine", "records"),
    ("review", "files"),
    ("requests", "files"),
    ("requests", "record_files"),
];

type Files = BTreeMap<Name, File>;

/// Adds the source of every module of the library under `folder`.
fn read(folder: &Path, name: &Name, sources: &mut BTreeMap<Name, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let own = match (stem, name.is_empty()) {
            ("bin" | "main", true) => continue,
            ("lib", true) | ("mod", _) => name.clone(),
            _ => [name.clone(), vec![stem.to_owned()]].concat(),
        };
        if path.is_dir() {
            read(&path, &own, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.insert(own, fs::read_to_string(path).unwrap());
        }
    }
}

fn library() -> Files {
    let mut sources = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut sources);
    let files = scan(&sources);
    assert!(files.values().filter(|file| !file.imports.is_empty()).count() > 100);
    files
}

/// The deepest file on an item's path, and the path that this file re-exports the item from.
fn look_up<'a>(name: &'a [String], files: &Files) -> (&'a [String], Option<Name>) {
    let length = (0..=name.len()).rfind(|&length| files.contains_key(&name[..length])).unwrap();
    let (module, rest) = name.split_at(length);
    let export = files[module].exports.iter().find(|(alias, _)| Some(alias) == rest.first());
    (module, export.map(|(_, path)| [path, &rest[1..]].concat()).filter(|path| path != name))
}

/// The file that defines an item.
fn home(name: &[String], files: &Files) -> Name {
    match look_up(name, files) {
        (_, Some(source)) => home(&source, files),
        (module, None) => module.to_vec(),
    }
}

/// The layer that an item is taken from. A layer may pass on an item of a lower one.
fn layer(name: &[String], files: &Files) -> Option<String> {
    match look_up(name, files) {
        ([], Some(source)) => layer(&source, files),
        _ => name.first().cloned(),
    }
}

/// Each path that goes up, across or out of reach, and each folder that has no layer.
fn violations(files: &Files) -> BTreeSet<String> {
    let rank = |folder: &str| LAYERS.iter().position(|row| row.contains(&folder));
    let mut found = BTreeSet::new();
    for (name, file) in files {
        let Some(from) = name.first() else { continue };
        if rank(from).is_none() {
            found.insert(format!("{from} has no layer"));
            continue;
        }
        for path in file.imports.iter().chain(file.exports.iter().map(|(_, path)| path)) {
            let Some(to) = layer(path, files) else { continue };
            let is_below = rank(from) < rank(&to) && !OUT_OF_REACH.contains(&(from, &to));
            if *from != to && !is_below {
                found.insert(format!("{} uses {}", name.join("::"), path.join("::")));
            }
        }
    }
    found
}

/// The files that are in a circle or between two, each with those of them that it imports.
fn circles(files: &Files) -> BTreeMap<String, BTreeSet<String>> {
    let homes = |own: &Name, file: &File| {
        let homes = file.imports.iter().map(|import| home(import, files));
        homes.filter(|home| home != own).map(|home| home.join("::")).collect()
    };
    let mut left: BTreeMap<String, BTreeSet<String>> =
        files.iter().map(|(name, file)| (name.join("::"), homes(name, file))).collect();
    // A file is in no circle if it imports none of those that are left, or none of them imports it.
    loop {
        let before = left.clone();
        left.retain(|name, imports| {
            imports.retain(|import| before.contains_key(import));
            !imports.is_empty() && before.values().any(|imports| imports.contains(name))
        });
        if left == before {
            return left;
        }
    }
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let violations = violations(&library());
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = circles(&library());
    assert!(circles.is_empty(), "{circles:#?}");
}

/// A small crate, with these further modules.
fn made_up(modules: &[(&str, &str)]) -> Files {
    let usual = [("", "pub use engine::Engine;"), ("engine", "pub struct Engine;"), ("games", "")];
    let name = |path: &str| Vec::from_iter(path.split_terminator("::").map(str::to_owned));
    scan(&usual.iter().chain(modules).map(|&(path, text)| (name(path), text.into())).collect())
}

#[test]
fn a_path_that_goes_up_is_seen_wherever_it_is_written() {
    for source in [
        "use crate::engine::Engine;",
        "use crate::{types::Point, engine::{self, Engine as E}};",
        "use crate::engine::*;",
        "use crate::Engine;",
        "use crate as root; fn f(_: root::engine::Engine) {}",
        "pub(crate) use crate::engine::Engine;",
        "fn f() {\n    use crate::engine::Engine;\n}",
        "fn f() { crate::engine::Engine::new(); }",
        "fn f(_: Vec<super::super::engine::Engine>) {}",
        "fn f() -> impl Sized + use<> { crate::engine::Engine }",
        "fn f() { assert!(crate::engine::is_ready()); }",
        "macro_rules! m { () => { $crate::engine::Engine }; }",
        "macro_rules! m { () => { use $crate::engine::Engine; }; }",
        "mod inner { use super::super::super::engine; }",
        "struct S { #[cfg(test)] a: u8, b: crate::engine::Engine }",
        "#[cfg(test)] mod tests {} impl crate::engine::Engine {}",
        "#[cfg(not(test))] use crate::engine;",
    ] {
        let found = violations(&made_up(&[("games::board", source)]));
        let is_named = |text: &String| text.starts_with("games::board uses ");
        assert!(!found.is_empty() && found.iter().all(is_named), "{source}: {found:?}");
    }
}

#[test]
fn comments_strings_tests_and_other_crates_are_no_imports() {
    for source in [
        "/// See [`crate::engine::Engine`].\nconst A: &str = \"crate::engine\"; // crate::engine",
        "#[cfg(test)] mod tests { use crate::engine; }",
        "#[cfg(test)] fn f<A, B>(_: crate::engine::Engine) {}",
        "use base64::engine; fn f() { engine::encode(); }",
        "mod inner { use super::super::engine; }",
    ] {
        assert_eq!(violations(&made_up(&[("games::board", source)])), [].into(), "{source}");
    }
    let files =
        made_up(&[("games", "#[cfg(test)] mod naive;"), ("games::naive", "use crate::Engine;")]);
    assert_eq!(violations(&files), [].into());
}

#[test]
fn neighbours_layers_out_of_reach_and_unknown_folders_are_named() {
    for (module, source, expected) in [
        ("search", "use crate::nn;", "search uses nn"),
        ("protocols", "use crate::games;", "protocols uses games"),
        ("extras", "", "extras has no layer"),
    ] {
        assert_eq!(violations(&made_up(&[(module, source)])), [expected.to_owned()].into());
    }
}

#[test]
fn a_circle_is_seen_through_expressions_and_re_exports() {
    let circle = |b| {
        let games = "pub(crate) use a::A; pub use b::f;";
        let a = "fn g() { super::f(); }";
        let files = made_up(&[("games", games), ("games::a", a), ("games::b", b)]);
        Vec::from_iter(circles(&files).into_keys())
    };
    assert_eq!(circle("fn f() { crate::games::A::new(); }"), ["games::a", "games::b"]);
    assert!(circle("fn f() {}").is_empty());
}
