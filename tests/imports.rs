//! No files or folders import each other in a ring. A re-export counts as an import of the file
//! that it comes from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemUse, UseTree, Visibility};

/// The segments of a path, or of a module's own.
type Segments = Vec<String>;
type Imports = BTreeSet<(Segments, Segments)>;

#[derive(Default)]
struct Module {
    used: Vec<Segments>,
    exported: Vec<Segments>,
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        let list = if matches!(item.vis, Visibility::Inherited) {
            &mut self.used
        } else {
            &mut self.exported
        };
        list.extend(flatten(&item.tree));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.used.push(
                path.segments
                    .iter()
                    .map(|segment| segment.ident.to_string())
                    .collect(),
            );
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
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![vec![ident.to_string()]]
        }
        UseTree::Glob(_) => vec![Vec::new()],
    }
}

fn read_modules(folder: &Path, prefix: &[String], modules: &mut BTreeMap<Segments, Module>) {
    for path in std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let name = if stem == "mod" || stem == "lib" {
            prefix.to_vec()
        } else {
            [prefix, &[stem]].concat()
        };
        if path.is_dir() {
            read_modules(&path, &name, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let file = syn::parse_file(&std::fs::read_to_string(&path).unwrap()).unwrap();
            modules.entry(name).or_default().visit_file(&file);
        }
    }
}

/// The module that defines what `path` names in `module`; `module` itself for another crate's item.
fn resolve(modules: &BTreeMap<Segments, Module>, module: &[String], path: &[String]) -> Segments {
    let Some((first, rest)) = path.split_first() else {
        return module.to_vec();
    };
    let child = [module, std::slice::from_ref(first)].concat();
    match first.as_str() {
        "crate" => resolve(modules, &[], rest),
        "super" => resolve(modules, &module[..module.len() - 1], rest),
        _ if modules.contains_key(&child) => resolve(modules, &child, rest),
        _ => match modules[module]
            .exported
            .iter()
            .find(|export| export.len() > 1 && export.last() == Some(first))
        {
            Some(export) => resolve(modules, module, export),
            None => module.to_vec(),
        },
    }
}

/// Each import, as one between two entries of the nearest folder that holds both of its ends.
fn imports(source: &str) -> Imports {
    let mut modules = BTreeMap::new();
    read_modules(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join(source),
        &[],
        &mut modules,
    );
    let mut found = Imports::new();
    for (from, module) in &modules {
        for to in module
            .used
            .iter()
            .map(|path| resolve(&modules, from, path))
            .filter(|to| to != from)
        {
            let depth = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let entry = |name: &[String]| {
                [
                    &name[..depth],
                    &[name.get(depth).cloned().unwrap_or("mod".into())],
                ]
                .concat()
            };
            found.insert((entry(from), entry(&to)));
        }
    }
    found
}

/// The imports that are left when those that can't be part of a ring have been taken away.
fn rings(mut imports: Imports) -> Imports {
    loop {
        let all = imports.clone();
        imports.retain(|(from, to)| {
            all.iter().any(|other| other.0 == *to) && all.iter().any(|other| other.1 == *from)
        });
        if imports == all {
            return imports;
        }
    }
}

#[test]
fn imports_point_one_way() {
    for source in ["src", "engine/src"] {
        let mut imports = imports(source);
        assert_eq!(rings(imports.clone()), Imports::new(), "{source}");

        let (from, to) = imports.first().unwrap().clone();
        imports.insert((to, from));
        assert!(!rings(imports).is_empty());
    }
}

#[test]
fn only_the_router_knows_the_routes() {
    let importers: Vec<_> = imports("src")
        .into_iter()
        .filter(|(_, to)| to == &["http", "routes"])
        .collect();
    assert!(
        matches!(&importers[..], [(from, _)] if from == &["http", "router"]),
        "{importers:?}"
    );
}
