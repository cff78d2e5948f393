//! The structure that `docs/architecture.md` describes, checked on the source's `use` lines and
//! paths. A re-export counts as an import of the file that it comes from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemUse, UseName, UseRename, UseTree, Visibility};

/// The segments of a path, or of a module's own.
type Segments = Vec<String>;
type Modules = BTreeMap<Segments, Module>;
/// Who imports whom.
type Imports = BTreeSet<(Segments, Segments)>;

#[test]
fn imports_point_one_way() {
    for source in ["src", "engine/src"] {
        let mut imports = imports_between_siblings(source);
        assert_eq!(rings(imports.clone()), Imports::new(), "{source}");

        // One import turned round makes a ring, which must be found.
        let (from, to) = imports.first().unwrap().clone();
        imports.insert((to, from));
        assert!(!rings(imports).is_empty());
    }
}

#[test]
fn only_the_router_knows_the_routes() {
    let importers: Vec<_> = imports_between_siblings("src")
        .into_iter()
        .filter(|(_, to)| to == &["http", "routes"])
        .map(|(from, _)| from.join("::"))
        .collect();
    assert_eq!(importers, ["http::router"]);
}

#[test]
fn handlers_do_not_know_the_store() {
    let importers: BTreeSet<_> = imports_between_files("src")
        .into_iter()
        .filter(|(_, to)| to.starts_with(&["sessions".into(), "store".into()]))
        .map(|(from, _)| from[0].clone())
        .collect();
    assert!(importers.contains("sessions"));
    assert!(!importers.contains("http"), "{importers:?}");
}

#[test]
fn only_the_server_itself_knows_http() {
    let is_http = |path: &Segments| {
        let mut segments = path.iter().skip_while(|segment| *segment == "crate");
        let first = segments.next().map_or("", String::as_str);
        ["axum", "http", "hyper", "hyper_util", "tower", "tower_http"].contains(&first)
    };
    let importers: BTreeSet<_> = read_crate("src")
        .into_iter()
        .filter(|(_, module)| module.used.iter().any(is_http))
        .map(|(name, _)| name[0].clone())
        .collect();
    assert_eq!(Vec::from_iter(importers), ["app", "cli", "http"]);
}

#[derive(Default)]
struct Module {
    used: Vec<Segments>,
    exported: Vec<Segments>,
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        let paths = flatten(&item.tree);
        match item.vis {
            Visibility::Inherited => self.used.extend(paths),
            _ => self.exported.extend(paths),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            let names = path.segments.iter().map(|part| part.ident.to_string());
            self.used.push(names.collect());
        }
        visit::visit_path(self, path);
    }

    // The only inline modules are tests, and a visibility is no import.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
    fn visit_visibility(&mut self, _: &Visibility) {}
}

fn flatten(tree: &UseTree) -> Vec<Segments> {
    match tree {
        UseTree::Path(path) => flatten(&path.tree)
            .into_iter()
            .map(|rest| [vec![path.ident.to_string()], rest].concat())
            .collect(),
        UseTree::Group(group) => group.items.iter().flat_map(flatten).collect(),
        UseTree::Name(UseName { ident }) | UseTree::Rename(UseRename { ident, .. }) => {
            vec![vec![ident.to_string()]]
        }
        UseTree::Glob(_) => vec![Vec::new()],
    }
}

fn read_crate(source: &str) -> Modules {
    let mut modules = Modules::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
    read_folder(&folder, &[], &mut modules);
    modules
}

fn read_folder(folder: &Path, prefix: &[String], modules: &mut Modules) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let mut name = prefix.to_vec();
        if stem != "mod" && stem != "lib" {
            name.push(stem.to_owned());
        }

        if path.is_dir() {
            read_folder(&path, &name, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let file = syn::parse_file(&text).unwrap();
            modules.entry(name).or_default().visit_file(&file);
        }
    }
}

/// The module that defines what `path` names in `module`; `module` itself for another crate's item.
fn resolve(modules: &Modules, module: &[String], path: &[String]) -> Segments {
    let Some((first, rest)) = path.split_first() else {
        return module.to_vec();
    };
    if first == "crate" {
        return resolve(modules, &[], rest);
    }
    if first == "super" {
        return resolve(modules, &module[..module.len() - 1], rest);
    }

    let child = [module, std::slice::from_ref(first)].concat();
    if modules.contains_key(&child) {
        return resolve(modules, &child, rest);
    }

    let mut exports = modules[module].exported.iter();
    match exports.find(|export| export.len() > 1 && export.last() == Some(first)) {
        Some(export) => resolve(modules, module, export),
        None => module.to_vec(),
    }
}

fn imports_between_files(source: &str) -> Imports {
    let modules = read_crate(source);
    let mut imports = Imports::new();
    for (from, module) in &modules {
        for path in &module.used {
            imports.insert((from.clone(), resolve(&modules, from, path)));
        }
    }
    imports.retain(|(from, to)| from != to);
    imports
}

/// Each import, as one between two entries of the nearest folder that holds both of its ends.
fn imports_between_siblings(source: &str) -> Imports {
    let mut imports = Imports::new();
    for (from, to) in imports_between_files(source) {
        let depth = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        imports.insert((entry_at(depth, from), entry_at(depth, to)));
    }
    imports
}

/// The file or folder that holds the module `name`, in the folder `depth` levels down.
fn entry_at(depth: usize, mut name: Segments) -> Segments {
    name.resize(depth + 1, "mod".into());
    name
}

/// The imports that are left when those that can't be part of a ring have been taken away.
fn rings(mut imports: Imports) -> Imports {
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = imports.iter().cloned().unzip();
        let before = imports.len();
        imports.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if imports.len() == before {
            return imports;
        }
    }
}
