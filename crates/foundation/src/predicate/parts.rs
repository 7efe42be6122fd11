//! The parts of an expression. Each kind has some of them, and raises if asked for another.

use super::expression::{Formula, Kind, array_of};
use super::functions::Utilities;
use super::{NSExpression, NSPredicate};
use crate::collection::NSArray;
use crate::prelude::*;

#[methods]
impl NSExpression {
    #[sel("constantValue")]
    fn constant_value(&self) -> Option<&Object> {
        match &self.node().kind {
            Kind::Constant(value) => value.as_deref(),
            Kind::Specifier(text) | Kind::Symbol(text) => Some(text),
            _ => needs_subclass(self, "constantValue"),
        }
    }

    #[sel("keyPath")]
    fn key_path(&self) -> &NSString {
        match &self.node().kind {
            Kind::KeyPath(path) | Kind::Specifier(path) => path,
            _ => needs_subclass(self, "keyPath"),
        }
    }

    #[sel("variable")]
    pub fn variable(&self) -> &NSString {
        match &self.node().kind {
            Kind::Variable(name) | Kind::Subquery(name) => name,
            Kind::Assignment => self.node().operands[0].variable(),
            _ => needs_subclass(self, "variable"),
        }
    }

    #[sel("function")]
    pub fn function(&self) -> Owned<NSString> {
        match &self.node().kind {
            Kind::Builtin(function) => NSString::from_str(function.name),
            Kind::Message(selector) => ns_format!("{selector}"),
            Kind::KeyPath(_) if self.node().is_one_key && self.node().operands[0].is_self() => {
                ns!("valueForKey:").retain()
            }
            Kind::KeyPath(_) => ns!("valueForKeyPath:").retain(),
            _ => needs_subclass(self, "function"),
        }
    }

    #[sel("operand")]
    pub fn operand(&self) -> Owned<Self> {
        match self.node().kind {
            Kind::Builtin(_) => Self::of(Object::from_class(Utilities::CLASS)),
            Kind::Message(_) | Kind::KeyPath(_) => self.node().operands[0].clone(),
            _ => needs_subclass(self, "operand"),
        }
    }

    #[sel("arguments")]
    pub fn arguments(&self) -> Owned<NSArray> {
        let node = self.node();
        match &node.kind {
            Kind::Builtin(_) | Kind::Block(_) => array_of(&node.operands),
            Kind::Message(_) => array_of(&node.operands[1..]),
            Kind::KeyPath(path) => array_of(&[Kind::Specifier(path.clone()).of([])]),
            _ => needs_subclass(self, "arguments"),
        }
    }

    #[sel("collection")]
    fn collection(&self) -> Owned<Object> {
        let node = self.node();
        match node.kind {
            Kind::Aggregate => array_of(&node.operands).into_type(),
            Kind::Subquery(_) => node.operands[0].clone().into_type(),
            _ => needs_subclass(self, "collection"),
        }
    }

    #[sel("predicate")]
    fn predicate(&self) -> &NSPredicate {
        self.node().predicate.as_deref().unwrap_or_else(|| needs_subclass(self, "predicate"))
    }

    #[sel("leftExpression")]
    fn left(&self) -> &Self {
        self.operand_if(matches!(self.node().kind, Kind::Set(_)), 0, "leftExpression")
    }

    #[sel("rightExpression")]
    fn right(&self) -> &Self {
        self.operand_if(matches!(self.node().kind, Kind::Set(_)), 1, "rightExpression")
    }

    #[sel("trueExpression")]
    fn if_true(&self) -> &Self {
        self.operand_if(matches!(self.node().kind, Kind::Conditional), 0, "trueExpression")
    }

    #[sel("falseExpression")]
    fn if_false(&self) -> &Self {
        self.operand_if(matches!(self.node().kind, Kind::Conditional), 1, "falseExpression")
    }

    #[sel("expressionBlock")]
    fn block(&self) -> &Formula {
        match &self.node().kind {
            Kind::Block(block) => block,
            _ => needs_subclass(self, "expressionBlock"),
        }
    }
}

impl NSExpression {
    fn operand_if(&self, has_it: bool, index: usize, selector: &str) -> &Self {
        if has_it { &self.node().operands[index] } else { needs_subclass(self, selector) }
    }
}
