//! The classic diagram: instances, classes and metaclasses, with isa and superclass arrows.

mod dot;
mod picture;

use std::collections::{HashMap, HashSet};

use crate::program::Methods;
use crate::{Class, Program};
pub use dot::dot;
pub use picture::picture;

/// A class with its instance and its metaclass.
struct Row<'a> {
    class: &'a Class,
    /// The superclass's row, which comes earlier.
    superclass: Option<usize>,
    root: usize,
    instance_size: usize,
    /// What the class holds, and what the metaclass does.
    methods: [Vec<Line>; 2],
}

/// A method, in the order of lookup.
struct Line {
    text: String,
    /// The category that it comes from.
    category: Option<String>,
    kind: LineKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    Found,
    /// A category's method of the same name comes first.
    Hidden,
    /// Stands for all the methods of a class in the library.
    BuiltIn,
}

/// The classes and their ancestors, each followed by all that is below it.
fn rows<'a>(program: &'a Program, classes: &[&Class]) -> Vec<Row<'a>> {
    let mut subclasses = HashMap::<_, Vec<_>>::new();
    for class in program.with_ancestors(classes) {
        subclasses.entry(class.superclass.as_deref()).or_default().push(class);
    }
    let mut below = |name, row| {
        let classes = subclasses.remove(&name).unwrap_or_default();
        classes.into_iter().rev().map(move |class| (class, row))
    };

    let mut rows: Vec<Row> = Vec::new();
    let mut waiting: Vec<(&Class, Option<usize>)> = below(None, None).collect();
    while let Some((class, superclass)) = waiting.pop() {
        waiting.extend(below(Some(&class.name), Some(rows.len())));
        rows.push(Row {
            class,
            superclass,
            root: superclass.map_or(rows.len(), |above| rows[above].root),
            instance_size: program.sizes(class.size).0,
            methods: [
                lines(class, '-', |methods| &methods.instance),
                lines(class, '+', |methods| &methods.class),
            ],
        });
    }
    rows
}

fn lines(class: &Class, sign: char, list: fn(&Methods) -> &Vec<String>) -> Vec<Line> {
    let (mut lines, mut seen) = (Vec::new(), HashSet::new());
    for methods in &class.methods {
        let (names, category) = (list(methods), &methods.category);
        if class.file.is_none() && category.is_none() {
            let text = format!("{sign} built-in methods");
            lines.extend((!names.is_empty()).then_some(Line {
                text,
                category: None,
                kind: LineKind::BuiltIn,
            }));
            continue;
        }
        for name in names {
            // The runtime calls each `+load` itself, so none hides another.
            let is_found = seen.insert(name) || (sign, &**name) == ('+', "load");
            let kind = if is_found { LineKind::Found } else { LineKind::Hidden };
            lines.push(Line { text: format!("{sign}{name}"), category: category.clone(), kind });
        }
    }
    lines
}
