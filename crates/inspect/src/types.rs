//! C types, and how a declaration spells them.

use std::ops::Range;
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Type {
    /// Its own name or tag, if it has one.
    pub name: String,
    pub size: usize,
    pub kind: Kind,
}

#[derive(Debug)]
pub(crate) enum Kind {
    /// A number, or `void`.
    Scalar,
    /// An Objective-C class, behind a pointer.
    Object,
    /// With the integer type that holds it.
    Enum(Arc<Type>),
    Typedef(Arc<Type>),
    Qualified(&'static str, Arc<Type>),
    /// With its mark: `*`, `&`, or a block's `^`.
    Pointer(&'static str, Arc<Type>),
    Array(usize, Arc<Type>),
    Function {
        result: Arc<Type>,
        parameters: Vec<Arc<Type>>,
        is_variadic: bool,
    },
    Record(Record),
    /// Mere bytes: a C++ class, a vector, or the state of a class written in Rust.
    Opaque,
}

#[derive(Debug)]
pub(crate) struct Record {
    pub is_union: bool,
    /// Unknown behind a pointer, which keeps types free of cycles.
    pub members: Option<Vec<Member>>,
    /// How many members it has at all depths.
    pub weight: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    /// Empty for an anonymous struct or union.
    pub name: String,
    pub value: Arc<Type>,
    pub first_bit: usize,
    pub bit_width: Option<usize>,
}

impl Member {
    pub fn bits(&self) -> Range<usize> {
        self.first_bit..self.first_bit + self.bit_width.unwrap_or(self.value.size * 8)
    }

    pub fn declaration(&self) -> String {
        let width = self.bit_width.map(|width| format!(" : {width}"));
        self.value.declare(&self.name) + &width.unwrap_or_default()
    }
}

impl Record {
    pub fn new(is_union: bool, members: Option<Vec<Member>>) -> Self {
        let inner = members.iter().flatten().filter_map(|member| member.value.record());
        let own = members.as_ref().map_or(0, Vec::len);
        let weight = inner.fold(own, |weight, record| weight.saturating_add(record.weight));
        Self { is_union, members, weight }
    }

    pub fn keyword(&self) -> &'static str {
        if self.is_union { "union" } else { "struct" }
    }
}

impl Type {
    pub fn new(name: impl Into<String>, size: usize, kind: Kind) -> Arc<Self> {
        Arc::new(Self { name: name.into(), size, kind })
    }

    /// The struct or union that it is, under any typedefs and qualifiers.
    pub fn record(&self) -> Option<&Record> {
        match &self.kind {
            Kind::Record(record) => Some(record),
            Kind::Typedef(inner) | Kind::Qualified(_, inner) => inner.record(),
            _ => None,
        }
    }

    /// `void (^done)(int)` for the name `done`, and the type alone for an empty name.
    pub fn declare(&self, declarator: &str) -> String {
        let tagged = |keyword: &str| match &*self.name {
            "" => join(keyword, &join("{…}", declarator)),
            name => join(keyword, &join(name, declarator)),
        };
        match &self.kind {
            Kind::Scalar | Kind::Object | Kind::Typedef(_) | Kind::Opaque => {
                join(&self.name, declarator)
            }
            Kind::Enum(_) => tagged("enum"),
            Kind::Record(record) => tagged(record.keyword()),
            Kind::Qualified(qualifier, inner) if inner.is_pointer() => {
                inner.declare(&join(qualifier, declarator))
            }
            Kind::Qualified(qualifier, inner) => join(qualifier, &inner.declare(declarator)),
            Kind::Pointer(mark, inner) => match inner.kind {
                Kind::Array(..) | Kind::Function { .. } => {
                    inner.declare(&format!("({mark}{declarator})"))
                }
                _ => inner.declare(&format!("{mark}{declarator}")),
            },
            Kind::Array(count, element) => element.declare(&format!("{declarator}[{count}]")),
            Kind::Function { result, parameters, is_variadic } => {
                let mut list: Vec<_> = parameters.iter().map(|value| value.declare("")).collect();
                match (list.is_empty(), is_variadic) {
                    (true, false) => list.push("void".into()),
                    (false, true) => list.push("...".into()),
                    _ => {}
                }
                result.declare(&format!("{declarator}({})", list.join(", ")))
            }
        }
    }

    fn is_pointer(&self) -> bool {
        match &self.kind {
            Kind::Qualified(_, inner) => inner.is_pointer(),
            kind => matches!(kind, Kind::Pointer(..)),
        }
    }
}

fn join(left: &str, right: &str) -> String {
    let gap = if right.is_empty() || right.starts_with('[') { "" } else { " " };
    [left, gap, right].concat()
}
