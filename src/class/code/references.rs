//! Finds the names that an item takes from outside itself. A local variable is not one of them.

use super::lex::find_format_arguments;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeSet, HashMap};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Item, Stmt, Token};

#[derive(Default)]
pub struct References {
    /// The first segment of each path that is not a local name.
    pub names: BTreeSet<String>,
    /// The later segments of paths, and the methods that are called.
    pub members: BTreeSet<String>,
}

impl References {
    pub fn from_item(item: &Item) -> References {
        let mut resolver = Resolver::default();
        resolver.visit_item(item);
        resolver.references
    }
}

#[derive(Default)]
struct Resolver {
    references: References,
    /// The local names in scope, in the order in which they were bound.
    bindings: Vec<String>,
    /// How many times each name occurs in `bindings`.
    binding_counts: HashMap<String, usize>,
    macro_depth: usize,
}

/// Each enclosing macro parses the same tokens again, so the cost is limited by limiting the depth.
const MAX_MACRO_DEPTH: usize = 4;

impl Resolver {
    fn bind(&mut self, name: String) {
        *self.binding_counts.entry(name.clone()).or_default() += 1;
        self.bindings.push(name);
    }

    /// Runs `visit`, and then removes the names that it bound.
    fn visit_scope(&mut self, visit: impl FnOnce(&mut Resolver)) {
        let outer_count = self.bindings.len();
        visit(self);
        for name in self.bindings.drain(outer_count..) {
            self.binding_counts.entry(name).and_modify(|count| *count -= 1);
        }
    }

    fn add_name(&mut self, name: String) {
        if self.binding_counts.get(&name).is_none_or(|count| *count == 0) {
            self.references.names.insert(name);
        }
    }

    /// For macro input that is not a list of expressions: any identifier may be a reference.
    fn visit_raw_tokens(&mut self, stream: TokenStream) {
        let mut follows_dot = false;
        for tree in stream {
            match &tree {
                TokenTree::Group(group) => self.visit_raw_tokens(group.stream()),
                TokenTree::Ident(ident) if follows_dot => {
                    self.references.members.insert(ident.to_string());
                }
                TokenTree::Ident(ident) => self.add_name(ident.to_string()),
                TokenTree::Literal(literal) => self.visit_format_string(&literal.to_string()),
                TokenTree::Punct(_) => {}
            }
            // The second dot of `0..LIMIT` does not begin a method call.
            let is_dot = matches!(&tree, TokenTree::Punct(punct) if punct.as_char() == '.');
            follows_dot = is_dot && !follows_dot;
        }
    }

    fn visit_format_string(&mut self, literal: &str) {
        find_format_arguments(literal).for_each(|name| self.add_name(name.to_string()));
    }
}

impl Visit<'_> for Resolver {
    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|segment| segment.ident.to_string());
        let mut segments = segments.skip_while(|name| ["crate", "super"].contains(&name.as_str()));
        match (segments.next(), path.segments.len()) {
            (Some(name), 1) => self.add_name(name),
            // A variable never hides a module or a type.
            (name, _) => self.references.names.extend(name),
        }
        self.references.members.extend(segments);
        visit::visit_path(self, path);
    }

    fn visit_use_tree(&mut self, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(syn::UsePath { ident, .. })
            | syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.references.names.insert(ident.to_string());
                self.references.members.insert(ident.to_string());
            }
            _ => {}
        }
        visit::visit_use_tree(self, tree);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.references.members.insert(call.method.to_string());
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, invocation: &syn::Macro) {
        // Macros have their own namespace.
        let path = invocation.path.segments.iter().map(|segment| segment.ident.to_string());
        self.references.names.extend(path);
        let parser = Punctuated::<Expr, Token![,]>::parse_terminated;
        self.macro_depth += 1;
        match (self.macro_depth <= MAX_MACRO_DEPTH).then(|| invocation.parse_body_with(parser)) {
            Some(Ok(arguments)) => arguments.iter().for_each(|argument| self.visit_expr(argument)),
            _ => self.visit_raw_tokens(invocation.tokens.clone()),
        }
        self.macro_depth -= 1;
    }

    fn visit_lit_str(&mut self, literal: &syn::LitStr) {
        if self.macro_depth > 0 {
            self.visit_format_string(&literal.value());
        }
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = pattern.ident.to_string();
        // By convention, a capital letter means a constant or an enum variant.
        match name.starts_with(char::is_uppercase) {
            true => self.add_name(name),
            false => self.bind(name),
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_local(&mut self, local: &syn::Local) {
        // In `let rest = rest(pile)`, the call is to the outer `rest`.
        local.init.iter().for_each(|init| self.visit_local_init(init));
        self.visit_pat(&local.pat);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Let(condition) => {
                self.visit_expr(&condition.expr);
                self.visit_pat(&condition.pat);
            }
            Expr::ForLoop(for_loop) => {
                self.visit_expr(&for_loop.expr);
                self.visit_scope(|resolver| {
                    resolver.visit_pat(&for_loop.pat);
                    resolver.visit_block(&for_loop.body);
                });
            }
            Expr::If(branch) => {
                self.visit_scope(|resolver| {
                    resolver.visit_expr(&branch.cond);
                    resolver.visit_block(&branch.then_branch);
                });
                branch.else_branch.iter().for_each(|(_, other)| self.visit_expr(other));
            }
            Expr::Closure(_) | Expr::While(_) => {
                self.visit_scope(|resolver| visit::visit_expr(resolver, expression));
            }
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.visit_scope(|resolver| visit::visit_arm(resolver, arm));
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.visit_scope(|resolver| {
            for statement in &block.stmts {
                if let Stmt::Item(Item::Fn(function)) = statement {
                    resolver.bind(function.sig.ident.to_string());
                }
            }
            visit::visit_block(resolver, block);
        });
    }

    fn visit_item(&mut self, item: &Item) {
        self.visit_scope(|resolver| visit::visit_item(resolver, item));
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        self.visit_scope(|resolver| visit::visit_impl_item(resolver, item));
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        self.visit_scope(|resolver| visit::visit_trait_item(resolver, item));
    }
}
