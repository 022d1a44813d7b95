//! In each crate, no folder or top-level module imports one that imports it.
//!
//! An import counts against the module that defines the item, whatever re-exports it. So does a call to a method that
//! one module adds to another's type. The plain files of one folder may import each other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

use crate::support::Sandbox;

/// From the crate's root.
type ModulePath = Vec<String>;
type Imports = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

/// What one file says, with paths as they are written.
#[derive(Default)]
struct Source {
    /// Each name that a `use` brings in, and its path.
    uses: Vec<(String, Vec<String>)>,
    paths: Vec<Vec<String>>,
    children: Vec<String>,
    functions: Vec<String>,
    /// The type and the name of each method outside a trait.
    methods: Vec<(String, String)>,
    calls: BTreeSet<String>,
}

impl Source {
    fn add_use(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_use(&with(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.uses.push((name.ident.to_string(), with(&name.ident))),
            syn::UseTree::Rename(name) => self.uses.push((name.rename.to_string(), with(&name.ident))),
            syn::UseTree::Glob(_) => self.paths.push(prefix.to_vec()),
            syn::UseTree::Group(group) => group.items.iter().for_each(|item| self.add_use(prefix, item)),
        }
    }

    fn add_paths_in(&mut self, tokens: TokenStream) {
        let mut path = Vec::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => colons += 1,
                TokenTree::Ident(name) if std::mem::take(&mut colons) == 2 => path.push(name.to_string()),
                TokenTree::Ident(name) => {
                    self.paths.push(std::mem::replace(&mut path, vec![name.to_string()]))
                }
                TokenTree::Group(group) => self.add_paths_in(group.stream()),
                _ => colons = 0,
            }
        }
        self.paths.push(path);
    }
}

impl Visit<'_> for Source {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree);
    }

    /// Modules that are written in place are tests, or lists of re-exports.
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.children.extend(item.content.is_none().then(|| item.ident.to_string()));
    }

    fn visit_vis_restricted(&mut self, _: &syn::VisRestricted) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.add_paths_in(call.tokens.clone());
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.functions.push(signature.ident.to_string());
        visit::visit_signature(self, signature);
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        if let (None, syn::Type::Path(ty)) = (&block.trait_, &*block.self_ty) {
            let ty = ty.path.segments.last().unwrap().ident.to_string();
            self.methods.extend(block.items.iter().filter_map(|item| match item {
                syn::ImplItem::Fn(method) => Some((ty.clone(), method.sig.ident.to_string())),
                _ => None,
            }));
        }
        visit::visit_item_impl(self, block);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.calls.insert(call.method.to_string());
        visit::visit_expr_method_call(self, call);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<ModulePath, Source>);

impl Crate {
    fn read(&mut self, module: ModulePath, file: &Path) {
        let mut source = Source::default();
        source.visit_file(&syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap());
        let is_folder = module.is_empty() || file.ends_with("mod.rs");
        let folder = if is_folder { file.with_file_name("") } else { file.with_extension("") };
        for child in &source.children {
            let files = [folder.join(format!("{child}.rs")), folder.join(child).join("mod.rs")];
            let file = files.iter().find(|file| file.is_file()).unwrap();
            self.read([&module[..], std::slice::from_ref(child)].concat(), file);
        }
        self.0.insert(module, source);
    }

    /// The module that defines what `path` means in `module`. Another crate's items count as the module's own.
    fn definer(&self, module: &[String], path: &[String]) -> ModulePath {
        let (source, [first, rest @ ..]) = (&self.0[module], path) else { return module.to_vec() };
        let import = source.uses.iter().find(|(name, target)| name == first && target[0] != *first);
        match first.as_str() {
            "crate" => self.definer(&[], rest),
            "self" => self.definer(module, rest),
            "super" => self.definer(&module[..module.len() - 1], rest),
            _ if source.children.contains(first) && (!rest.is_empty() || import.is_none()) => {
                self.definer(&[module, std::slice::from_ref(first)].concat(), rest)
            }
            _ if let Some((_, target)) =
                import.filter(|(_, target)| target.last() != target.iter().nth_back(1)) =>
            {
                self.definer(module, &[target, rest].concat())
            }
            _ if source.children.contains(first) => [module, std::slice::from_ref(first)].concat(),
            _ => module.to_vec(),
        }
    }

    /// The name of each method that no other function shares, the module that has it, and that of its type.
    fn methods(&self) -> Vec<(&String, &ModulePath, ModulePath)> {
        let functions: Vec<&String> = self.0.values().flat_map(|source| &source.functions).collect();
        let methods = self
            .0
            .iter()
            .flat_map(|(module, source)| source.methods.iter().map(move |method| (module, method)));
        methods
            .filter(|(_, (_, name))| functions.iter().filter(|&&other| other == name).count() == 1)
            .map(|(module, (ty, name))| (name, module, self.definer(module, std::slice::from_ref(ty))))
            .collect()
    }

    /// Between the members of each folder, and between a folder's `mod.rs` and its members.
    fn imports(&self) -> BTreeMap<ModulePath, Imports> {
        let (mut folders, methods) = (BTreeMap::<ModulePath, Imports>::new(), self.methods());
        for (module, source) in &self.0 {
            let paths = source
                .uses
                .iter()
                .map(|(_, path)| path)
                .chain(source.paths.iter().filter(|path| path.len() > 1));
            let called = methods.iter().filter(|(name, adder, owner)| {
                source.calls.contains(*name)
                    && shared_length(adder, owner) <= shared_length(adder, module)
                    && *adder != owner
            });
            let named = paths.map(|path| self.definer(module, path));
            for target in
                named.chain(called.map(|&(_, adder, _)| adder.clone())).filter(|target| target != module)
            {
                let shared = shared_length(module, &target);
                let [from, to] = [module, &target].map(|path| path[..path.len().min(shared + 1)].to_vec());
                folders.entry(module[..shared].to_vec()).or_default().entry(from).or_default().insert(to);
            }
        }
        folders
    }
}

fn shared_length(a: &[String], b: &[String]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

fn leads_back(imports: &Imports, start: &ModulePath) -> bool {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(module) = pending.pop() {
        pending.extend(imports.get(module).into_iter().flatten().filter(|&next| reached.insert(next)));
    }
    reached.contains(start)
}

/// The folders and top-level modules that lie on a circle.
fn circular(root: &Path) -> Vec<String> {
    let mut modules = Crate::default();
    modules.read(Vec::new(), root);
    let mut circular = Vec::new();
    for (folder, imports) in modules.imports() {
        let is_held = |member: &&ModulePath| {
            **member != folder && (folder.is_empty() || !modules.0[*member].children.is_empty())
        };
        let members = imports.keys().filter(is_held).filter(|member| leads_back(&imports, member));
        circular.extend(members.map(|member| member.join("/")));
    }
    circular
}

#[test]
fn no_folder_or_top_level_module_imports_one_that_imports_it() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    let roots = [
        "noise-core/src/lib.rs",
        "graph-eval/src/lib.rs",
        "graph-eval/src/bin/noiseloom/main.rs",
        "editor/src/lib.rs",
    ];
    let found = roots.map(|root| (root, circular(&crates.join(root))));
    assert!(found.iter().all(|(_, circular)| circular.is_empty()), "these lie on circles: {found:?}");
}

#[test]
fn the_architecture_page_lists_every_module_after_those_that_it_imports() {
    let page = include_str!("../../../../docs/architecture.md");
    for (name, heading) in [("graph-eval", "| Module |"), ("editor", "| In `crates/editor/src` |")] {
        let rows = page.lines().skip_while(|line| !line.starts_with(heading)).skip(2);
        let first_cells = rows.map_while(|row| row.split('|').nth(1));
        let order: Vec<&str> = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();

        let mut modules = Crate::default();
        modules
            .read(Vec::new(), &Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(name).join("src/lib.rs"));
        let root = ModulePath::new();
        assert_eq!(
            BTreeSet::from_iter(order.clone()),
            modules.0[&root].children.iter().map(String::as_str).collect()
        );
        let place = |module: &ModulePath| order.iter().position(|&listed| listed == module[0]);
        for (module, imported) in modules.imports()[&root].iter().filter(|(module, _)| **module != root) {
            let later = imported.iter().find(|&other| *other != root && place(other) > place(module));
            assert_eq!(later, None, "imported by {module:?}");
        }
    }
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    for (early, is_circle) in [
        ("", false),
        ("use crate::late::Late;", true),
        ("use crate::{Alias as Other};", true),
        ("fn f() { super::late::g() }", true),
        ("macro_rules! m { () => { $crate::Alias } }", true),
        ("fn f(early: Early) { early.added() }", true),
        ("fn f(early: Early) { early.clone() }", false),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("lib.rs", "mod early; mod late; pub use late::Late as Alias;");
        sandbox.write("early.rs", format!("pub struct Early; {early}"));
        sandbox
            .write("late.rs", "use crate::early::Early; pub struct Late; impl Early { fn added(self) {} }");
        let expected: &[&str] = if is_circle { &["early", "late"] } else { &[] };
        assert_eq!(circular(&sandbox.path().join("lib.rs")), expected, "{early}");
    }
}
