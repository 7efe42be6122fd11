//! NSExpression: its kinds, and making one.

use std::sync::OnceLock;

use bridge::VaList;
use runtime::selector;

use super::functions::{Function, Utilities};
use super::tokens::Arguments;
use super::{NSPredicate, Scope, depth_above, parser};
use crate::collection::{self, NSArray, NSDictionary, equal, objects_of};
use crate::prelude::*;

pub type Formula = Block<
    (Option<&'static Object>, &'static NSArray, Option<&'static NSDictionary>),
    Option<Owned<Object>>,
>;

/// Numbered as NSExpressionType.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SetOperation {
    Union = 5,
    Intersect,
    Minus,
}

/// What an expression is, and what its operands are.
#[derive(Clone)]
pub enum Kind {
    Constant(Option<Owned<Object>>),
    EvaluatedObject,
    Variable(Owned<NSString>),
    /// The object at which the path starts.
    KeyPath(Owned<NSString>),
    /// None. This is how a key path shows its path as an argument.
    Specifier(Owned<NSString>),
    /// The arguments.
    Builtin(&'static Function),
    /// The receiver, and then the arguments.
    Message(Sel),
    /// The two sides.
    Set(SetOperation),
    /// The collection. It names its variable, and has a predicate.
    Subquery(Owned<NSString>),
    /// The members.
    Aggregate,
    AnyKey,
    /// The arguments.
    Block(Owned<Formula>),
    /// The values for true and for false. It has a predicate.
    Conditional,
    /// `FIRST`, `LAST` or `SIZE`.
    Symbol(Owned<NSString>),
    /// The variable and its value.
    Assignment,
    /// A subclass's own, with its NSExpressionType.
    Custom(usize),
}

pub struct Node {
    pub kind: Kind,
    pub operands: Vec<Owned<NSExpression>>,
    pub predicate: Option<Owned<NSPredicate>>,
    /// The value of an aggregate of constants.
    pub members: Option<Owned<NSArray>>,
    /// It is a key path with no dot.
    pub is_one_key: bool,
    depth: usize,
}

#[class(extends = Object, state = OnceLock<Node>)]
pub struct NSExpression;

/// The concrete classes are only names, for descriptions and archives.
macro_rules! subclasses {
    ($($name:ident: $parent:ident),* $(,)?) => {$(
        #[class(extends = $parent)]
        struct $name;
    )*};
}

subclasses! {
    NSConstantValueExpression: NSExpression,
    NSSelfExpression: NSExpression,
    NSVariableExpression: NSExpression,
    NSFunctionExpression: NSExpression,
    NSKeyPathExpression: NSFunctionExpression,
    NSKeyPathSpecifierExpression: NSExpression,
    NSSetExpression: NSExpression,
    NSSubqueryExpression: NSExpression,
    NSAggregateExpression: NSExpression,
    NSAnyKeyExpression: NSExpression,
    NSBlockExpression: NSExpression,
    NSTernaryExpression: NSExpression,
    NSSymbolicExpression: NSExpression,
    NSVariableAssignmentExpression: NSExpression,
}

impl Node {
    pub fn new(
        kind: Kind,
        operands: Vec<Owned<NSExpression>>,
        predicate: Option<Owned<NSPredicate>>,
    ) -> Self {
        let depths = operands.iter().map(|operand| operand.depth());
        let depth = depth_above(depths.chain(predicate.iter().map(|predicate| predicate.depth())));
        let constants = operands.iter().map(|operand| Some(operand.known_value()??.retain()));
        let members = matches!(kind, Kind::Aggregate).then(|| constants.collect::<Option<_>>());
        let members = members.flatten().map(NSArray::from_vec);
        let is_one_key = matches!(&kind, Kind::KeyPath(path) if !path.to_string().contains('.'));
        Self { kind, operands, predicate, members, is_one_key, depth }
    }

    /// Its NSExpressionType, and its class.
    fn identity(&self) -> (usize, Class) {
        match self.kind {
            Kind::Constant(_) => (0, NSConstantValueExpression::CLASS),
            Kind::EvaluatedObject => (1, NSSelfExpression::CLASS),
            Kind::Variable(_) => (2, NSVariableExpression::CLASS),
            Kind::KeyPath(_) if self.operands[0].is_self() => (3, NSKeyPathExpression::CLASS),
            Kind::KeyPath(_) | Kind::Builtin(_) | Kind::Message(_) => {
                (4, NSFunctionExpression::CLASS)
            }
            Kind::Set(operation) => (operation as usize, NSSetExpression::CLASS),
            Kind::Specifier(_) => (10, NSKeyPathSpecifierExpression::CLASS),
            Kind::Symbol(_) => (11, NSSymbolicExpression::CLASS),
            Kind::Assignment => (12, NSVariableAssignmentExpression::CLASS),
            Kind::Subquery(_) => (13, NSSubqueryExpression::CLASS),
            Kind::Aggregate => (14, NSAggregateExpression::CLASS),
            Kind::AnyKey => (15, NSAnyKeyExpression::CLASS),
            Kind::Block(_) => (19, NSBlockExpression::CLASS),
            Kind::Conditional => (20, NSTernaryExpression::CLASS),
            Kind::Custom(number) => (number, NSExpression::CLASS),
        }
    }

    /// What sets it apart from others of its type with the same operands.
    fn label(&self) -> Option<Owned<Object>> {
        Some(match &self.kind {
            Kind::Constant(value) => value.clone()?,
            Kind::Variable(text)
            | Kind::KeyPath(text)
            | Kind::Specifier(text)
            | Kind::Subquery(text)
            | Kind::Symbol(text) => text.clone().into_type(),
            Kind::Builtin(function) => NSString::from_str(function.name).into_type(),
            Kind::Message(selector) => ns_format!("{selector}").into_type(),
            Kind::Block(block) => block.clone().into_type(),
            _ => return None,
        })
    }

    pub fn into_expression(self) -> Owned<NSExpression> {
        let expression = alloc::<NSExpression>(self.identity().1);
        expression.state().get_or_init(|| self);
        expression
    }
}

impl Kind {
    pub fn of(self, operands: impl Into<Vec<Owned<NSExpression>>>) -> Owned<NSExpression> {
        Node::new(self, operands.into(), None).into_expression()
    }
}

pub fn array_of(expressions: &[Owned<NSExpression>]) -> Owned<NSArray> {
    NSArray::from_vec(expressions.iter().cloned().map(Owned::into_type).collect())
}

fn expressions_in(collection: Option<&Object>) -> Vec<Owned<NSExpression>> {
    collection.iter().flat_map(|all| objects_of(all)).map(|it| NSExpression::of(&it)).collect()
}

impl NSExpression {
    /// The object itself if it is an expression, and otherwise a constant.
    pub(super) fn of(object: &Object) -> Owned<Self> {
        object.downcast().map_or_else(|| Kind::Constant(Some(object.retain())).of([]), Self::retain)
    }

    #[inline]
    pub(super) fn node(&self) -> &Node {
        self.state().get_or_init(|| Node::new(Kind::Custom(0), Vec::new(), None))
    }

    pub(super) fn depth(&self) -> usize {
        self.node().depth
    }

    pub(super) fn is_self(&self) -> bool {
        matches!(self.node().kind, Kind::EvaluatedObject)
    }

    /// `self.path`. Two paths in a row become one.
    pub(super) fn following(&self, path: &NSString) -> Owned<Self> {
        match self.node() {
            Node { kind: Kind::KeyPath(start), operands, .. } => {
                Kind::KeyPath(ns_format!("{}.{path}", **start)).of(operands.as_slice())
            }
            _ => Kind::KeyPath(path.copied()).of([self.retain()]),
        }
    }

    /// A message to `receiver`, which may turn out to be a key path or a built-in function.
    pub(super) fn message(
        receiver: Owned<Self>,
        name: &str,
        mut arguments: Vec<Owned<Self>>,
    ) -> Owned<Self> {
        if let [argument] = arguments.as_slice()
            && let Kind::Specifier(path) = &argument.node().kind
        {
            return Kind::KeyPath(path.clone()).of([receiver]);
        }
        let utilities = Object::from_class(Utilities::CLASS);
        if receiver.known_value().flatten().is_some_and(|value| value.is(utilities)) {
            return Function::call(name, arguments);
        }
        arguments.insert(0, receiver);
        Kind::Message(selector::register(name.as_bytes())).of(arguments)
    }

    pub(super) fn substituting(&self, variables: &NSDictionary) -> Owned<Self> {
        let Node { kind, operands, predicate, .. } = self.node();
        if let Kind::Variable(name) = kind {
            return variables.object_for(Some(name)).map_or_else(|| self.retain(), Self::of);
        }
        if operands.is_empty() {
            return self.retain();
        }
        let predicate = predicate.as_ref().map(|predicate| match kind {
            Kind::Subquery(own) => {
                let others = variables.to_pairs().into_iter().filter(|(name, _)| !equal(name, own));
                predicate.substituting(&NSDictionary::from_pairs(others))
            }
            _ => predicate.substituting(variables),
        });
        let (kept, rest) = operands.split_at(matches!(kind, Kind::Assignment).into());
        let rest = rest.iter().map(|operand| operand.substituting(variables));
        Node::new(kind.clone(), kept.iter().cloned().chain(rest).collect(), predicate)
            .into_expression()
    }
}

#[methods(adopts(NSCopying))]
impl NSExpression {
    #[sel("initWithExpressionType:")]
    fn init_with_type(this: Owned<Self>, number: usize) -> Owned<Self> {
        this.state().get_or_init(|| Node::new(Kind::Custom(number), Vec::new(), None));
        this
    }

    #[sel("+expressionWithFormat:")]
    fn with_format(format: &NSString, mut arguments: Varargs) -> Owned<Self> {
        parser::expression(format, Arguments::Variadic(&mut arguments))
    }

    #[sel("+expressionWithFormat:arguments:")]
    fn with_list(format: &NSString, arguments: &mut VaList) -> Owned<Self> {
        parser::expression(format, Arguments::Variadic(arguments))
    }

    #[sel("+expressionWithFormat:argumentArray:")]
    fn with_array(format: &NSString, arguments: Option<&NSArray>) -> Owned<Self> {
        parser::expression(format, Arguments::of_array(arguments))
    }

    #[sel("+expressionForConstantValue:")]
    fn for_constant(value: Option<&Object>) -> Owned<Self> {
        Kind::Constant(value.map(Object::retain)).of([])
    }

    #[sel("+expressionForEvaluatedObject")]
    fn for_self() -> Owned<Self> {
        Kind::EvaluatedObject.of([])
    }

    #[sel("+expressionForAnyKey")]
    fn for_any_key() -> Owned<Self> {
        Kind::AnyKey.of([])
    }

    #[sel("+expressionForVariable:")]
    fn for_variable(name: &NSString) -> Owned<Self> {
        Kind::Variable(name.copied()).of([])
    }

    #[sel("+expressionForKeyPath:")]
    fn for_key_path(path: &NSString) -> Owned<Self> {
        Kind::EvaluatedObject.of([]).following(path)
    }

    #[sel("+expressionForFunction:arguments:")]
    fn for_builtin(name: &NSString, arguments: Option<&Object>) -> Owned<Self> {
        Function::call(&name.to_string(), expressions_in(arguments))
    }

    #[sel("+expressionForFunction:selectorName:arguments:")]
    fn for_message(receiver: &Self, name: &NSString, arguments: Option<&Object>) -> Owned<Self> {
        Self::message(receiver.retain(), &name.to_string(), expressions_in(arguments))
    }

    #[sel("+expressionForAggregate:")]
    fn for_aggregate(members: Option<&Object>) -> Owned<Self> {
        Kind::Aggregate.of(expressions_in(members))
    }

    #[sel("+expressionForUnionSet:with:")]
    fn for_union(left: &Self, right: &Self) -> Owned<Self> {
        Kind::Set(SetOperation::Union).of([left.retain(), right.retain()])
    }

    #[sel("+expressionForIntersectSet:with:")]
    fn for_intersection(left: &Self, right: &Self) -> Owned<Self> {
        Kind::Set(SetOperation::Intersect).of([left.retain(), right.retain()])
    }

    #[sel("+expressionForMinusSet:with:")]
    fn for_difference(left: &Self, right: &Self) -> Owned<Self> {
        Kind::Set(SetOperation::Minus).of([left.retain(), right.retain()])
    }

    #[sel("+expressionForSubquery:usingIteratorVariable:predicate:")]
    pub fn for_subquery(collection: &Self, variable: &NSString, test: &NSPredicate) -> Owned<Self> {
        Node::new(Kind::Subquery(variable.copied()), vec![collection.retain()], Some(test.retain()))
            .into_expression()
    }

    #[sel("+expressionForConditional:trueExpression:falseExpression:")]
    pub fn for_conditional(test: &NSPredicate, yes: &Self, no: &Self) -> Owned<Self> {
        Node::new(Kind::Conditional, vec![yes.retain(), no.retain()], Some(test.retain()))
            .into_expression()
    }

    #[sel("+expressionForBlock:arguments:")]
    fn for_block(block: &Formula, arguments: Option<&Object>) -> Owned<Self> {
        Kind::Block(block.retain()).of(expressions_in(arguments))
    }

    #[sel("expressionValueWithObject:context:")]
    pub fn evaluate(
        &self,
        object: Option<&Object>,
        context: Option<&NSDictionary>,
    ) -> Option<Owned<Object>> {
        self.compute(object, &Scope::Given(context))
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        let Some(other) = other.and_then(Object::downcast::<Self>) else { return false };
        if matches!(self.node().kind, Kind::Custom(_)) {
            return self.is(other);
        }
        let parts = |node: &Node| {
            let predicate = node.predicate.clone().map(Owned::into_type);
            let operands = node.operands.iter().cloned().map(Owned::into_type);
            NSArray::from_vec(node.label().into_iter().chain(predicate).chain(operands).collect())
        };
        self.node().identity() == other.node().identity()
            && equal(&parts(self.node()), &parts(other.node()))
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.node().label().map_or(0, |label| collection::hash(&label)) ^ self.node().identity().0
    }

    #[sel("expressionType")]
    pub fn type_number(&self) -> usize {
        self.node().identity().0
    }
}
