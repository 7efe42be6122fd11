//! An expression as text, in the format language.

use std::fmt::{self, Display, Formatter, Write};

use super::NSExpression;
use super::evaluation::members_of;
use super::expression::{Kind, SetOperation};
use super::functions::{CAST, COMPLEMENT, Function, INDEX, NEGATE};
use super::tokens::{POSITIONS, keyword};
use crate::base::description::{class_and_address, describe};
use crate::date::NSDate;
use crate::prelude::*;

#[methods]
impl NSExpression {
    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        match self.node().kind {
            Kind::Custom(_) => class_and_address(self),
            _ => ns_format!("{self}"),
        }
    }
}

/// Items with commas between them.
struct List<I>(I);

impl<I: Iterator<Item: Display> + Clone> Display for List<I> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut items = self.0.clone().enumerate();
        items.try_for_each(|(index, item)| {
            write!(out, "{}{item}", if index > 0 { ", " } else { "" })
        })
    }
}

fn list(expressions: &[Owned<NSExpression>]) -> impl Display {
    List(expressions.iter().map(|expression| &**expression))
}

/// An operand of an operator, which is bracketed if it is itself an operation.
struct Operand<'a>(&'a NSExpression);

impl Display for Operand<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self.0.node().kind {
            Kind::Builtin(
                Function { symbol: Some(_), .. } | Function { name: NEGATE | COMPLEMENT, .. },
            )
            | Kind::Set(_)
            | Kind::Assignment => write!(out, "({})", self.0),
            _ => self.0.fmt(out),
        }
    }
}

/// A value, and how many collections hold it.
struct Constant<'a>(&'a Object, usize);

/// Collections inside more than this many, as one that holds itself is, are left out.
const MAX_COLLECTION_DEPTH: usize = 8;

impl Display for Constant<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self(value, depth) = *self;
        if let Some(text) = value.downcast::<NSString>() {
            write_quoted(&text.to_string(), out)
        } else if let Some(date) = value.downcast::<NSDate>() {
            write!(out, "CAST({:.6}, \"NSDate\")", date.reference_seconds())
        } else if let Some(members) = members_of(value) {
            match depth {
                MAX_COLLECTION_DEPTH => out.write_str("{...}"),
                _ => write!(out, "{{{}}}", List(members.iter().map(|it| Constant(it, depth + 1)))),
            }
        } else {
            describe(Some(value)).fmt(out)
        }
    }
}

fn write_quoted(text: &str, out: &mut Formatter) -> fmt::Result {
    out.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(out, "{}", character.escape_default())?,
            _ => out.write_char(character)?,
        }
    }
    out.write_char('"')
}

/// A key that is a reserved word gets a `#`.
fn write_path(path: &NSString, out: &mut Formatter) -> fmt::Result {
    for (index, key) in path.to_string().split('.').enumerate() {
        let is_reserved =
            keyword(key).is_some() || POSITIONS.iter().any(|it| it.eq_ignore_ascii_case(key));
        let (dot, escape) = (if index > 0 { "." } else { "" }, if is_reserved { "#" } else { "" });
        write!(out, "{dot}{escape}{key}")?;
    }
    Ok(())
}

impl Display for NSExpression {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let node = self.node();
        let (all, operand) = (list(&node.operands), |index: usize| Operand(&node.operands[index]));
        let predicate = || describe(node.predicate.as_deref().map(|predicate| &**predicate));
        match &node.kind {
            Kind::Constant(None) => out.write_str("nil"),
            Kind::Constant(Some(value)) => Constant(value, 0).fmt(out),
            Kind::EvaluatedObject => out.write_str("SELF"),
            Kind::AnyKey => out.write_str("ANYKEY"),
            Kind::Symbol(symbol) => symbol.fmt(out),
            Kind::Variable(name) => write!(out, "${}", **name),
            Kind::KeyPath(path) if !node.operands[0].is_self() => {
                write!(out, "{}.", operand(0)).and_then(|()| write_path(path, out))
            }
            Kind::KeyPath(path) | Kind::Specifier(path) => write_path(path, out),
            Kind::Builtin(function) => match (function.symbol, function.name) {
                (Some(symbol), _) => write!(out, "{} {symbol} {}", operand(0), operand(1)),
                (_, INDEX) => write!(out, "{}[{}]", operand(0), *node.operands[1]),
                (_, CAST) => write!(out, "CAST({all})"),
                (_, NEGATE) => write!(out, "-{}", operand(0)),
                (_, COMPLEMENT) => write!(out, "~{}", operand(0)),
                (_, name) => write!(out, "{name}({all})"),
            },
            Kind::Message(selector) => {
                write!(out, "FUNCTION({}, \"{selector}\"", *node.operands[0])?;
                match &node.operands[1..] {
                    [] => out.write_char(')'),
                    arguments => write!(out, " , {})", list(arguments)),
                }
            }
            Kind::Set(operation) => {
                let word = match operation {
                    SetOperation::Union => "UNION",
                    SetOperation::Intersect => "INTERSECT",
                    SetOperation::Minus => "MINUS",
                };
                write!(out, "{} {word} {}", operand(0), operand(1))
            }
            Kind::Subquery(name) => write!(out, "SUBQUERY({all}, ${}, {})", **name, *predicate()),
            Kind::Aggregate => write!(out, "{{{all}}}"),
            Kind::Block(block) if node.operands.is_empty() => {
                write!(out, "BLOCK({:p})", block.id())
            }
            Kind::Block(block) => write!(out, "BLOCK({:p}, {all})", block.id()),
            Kind::Conditional => write!(out, "TERNARY({}, {all})", *predicate()),
            Kind::Assignment => write!(out, "{} := {}", operand(0), *node.operands[1]),
            Kind::Custom(_) => describe(Some(self)).fmt(out),
        }
    }
}
