//! The whole nested shape at a glance.
//!
//! A type is opened once, at its shallowest use, and is a link elsewhere. So the tree has at most a
//! line for each row of the page, however its types repeat or recur.

use std::collections::{HashMap, HashSet};

use pentaform_schema::{Decl, Type};
use serde::Serialize;

use super::rows::{OPTIONAL, OUTPUT_ONLY, REQUIRED, Row, Rows};
use super::sheet::Sheet;
use super::types::Definitions;
use crate::Error;
use crate::layout::declaration_in;

/// Deeper types are links. Browsers nest elements only so far.
const DEEPEST: usize = 32;

/// The levels that start unfolded have at most this many lines between them.
const LINES_UNFOLDED: usize = 40;

/// So few lines, as a Kubernetes object's `metadata` and `spec`, say nothing unless unfolded.
const FEW_LINES: usize = 3;

#[derive(Serialize)]
struct Line<'a> {
    anchor: &'a str,
    name: &'a str,
    ty: String,
    is_required: bool,
    has_children: bool,
    is_open: bool,
    indent: String,
    /// An element for each parent that ends with this line.
    closes: Vec<()>,
}

#[derive(Serialize)]
struct Tree<'a> {
    title: &'static str,
    lines: Vec<Line<'a>>,
    /// The rows under each row that has some, by its anchor.
    #[serde(skip)]
    children: HashMap<&'a str, Vec<&'a Row>>,
    #[serde(skip)]
    levels_unfolded: usize,
}

impl Sheet<'_> {
    /// A tree for each of `roots`, or nothing if none of them has anything nested.
    pub fn shape(
        &self,
        roots: &[(&'static str, &Rows)],
        definitions: &Definitions,
    ) -> Result<String, Error> {
        let roots = roots.iter().filter(|(_, rows)| !rows.rows.is_empty());
        let trees = Vec::from_iter(roots.map(|&(title, rows)| self.tree(title, rows, definitions)));
        if trees.iter().all(|tree| tree.children.is_empty()) {
            return Ok(String::new());
        }
        self.site.render("shape", &trees)
    }

    fn tree<'r>(
        &self,
        title: &'static str,
        root: &'r Rows,
        definitions: &'r Definitions,
    ) -> Tree<'r> {
        let mut tree = Tree {
            title,
            lines: Vec::new(),
            children: HashMap::new(),
            levels_unfolded: 0,
        };
        let is_given = root
            .rows
            .iter()
            .any(|row| row.badges.contains(&REQUIRED) || row.badges.contains(&OPTIONAL));
        let shown = |rows: &'r Rows| {
            Vec::from_iter(
                rows.rows
                    .iter()
                    .filter(|it| !(is_given && it.badges.contains(&OUTPUT_ONLY))),
            )
        };
        let (mut level, mut opened) = (shown(root), HashSet::new());
        let mut lines = level.len();
        for depth in 1..=DEEPEST {
            let mut next = Vec::new();
            for row in level {
                let held = row.holds.as_ref().and_then(declaration_in);
                let held = held.filter(|&it| !matches!(it, Decl::Enum(_)) && opened.insert(it));
                let children = held.and_then(|it| definitions.get(&it)).map(shown);
                if let Some(children) = children.filter(|it| !it.is_empty()) {
                    next.extend(&children);
                    tree.children.insert(&row.anchor, children);
                }
            }
            if lines <= FEW_LINES || lines + next.len() <= LINES_UNFOLDED {
                tree.levels_unfolded = depth;
            }
            lines += next.len();
            level = next;
        }
        self.add_lines(&mut tree, shown(root), 0, is_given);
        tree
    }

    fn add_lines<'r>(&self, tree: &mut Tree<'r>, rows: Vec<&'r Row>, depth: usize, is_given: bool) {
        for row in rows {
            let children = tree.children.get(row.anchor.as_str()).cloned();
            tree.lines.push(Line {
                anchor: &row.anchor,
                name: &row.name,
                ty: match (&children, &row.holds) {
                    (Some(_), Some(ty)) => self.site.markup.literal(&brackets(ty)),
                    _ => row.ty.clone(),
                },
                is_required: is_given && row.badges.contains(&REQUIRED),
                has_children: children.is_some(),
                is_open: depth < tree.levels_unfolded,
                indent: "  ".repeat(depth),
                closes: Vec::new(),
            });
            if let Some(children) = children {
                self.add_lines(tree, children, depth + 1, is_given);
                tree.lines.last_mut().expect("just added").closes.push(());
            }
        }
    }
}

/// How the lines under a property are held: `[{…}]` is a list of objects.
fn brackets(ty: &Type) -> String {
    match ty {
        Type::List(element) => format!("[{}]", brackets(element)),
        Type::Map(entry) => format!("{{key: {}}}", brackets(entry)),
        Type::Union(_) => "one of".to_owned(),
        _ => "{…}".to_owned(),
    }
}
