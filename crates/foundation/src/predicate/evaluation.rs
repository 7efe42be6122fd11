//! The value of an expression.

use std::borrow::Cow;
use std::cmp::Ordering;

use runtime::abi::encoding::{self, Type};
use runtime::class::shortcuts::Shortcut;

use super::expression::{Kind, SetOperation};
use super::{NSExpression, Scope};
use crate::base::description::describe;
use crate::collection::{NSArray, NSMutableArray, NSMutableSet, NSOrderedSet, NSSet, objects_of};
use crate::forwarding::{NSInvocation, NSMethodSignature};
use crate::key_value::KeyValueCoding as _;
use crate::prelude::*;
use crate::value::{NSNull, NSNumber};

pub type Value = Option<Owned<Object>>;

#[methods]
impl Operand for Object {
    #[sel("compare:")]
    fn order_against(&self, other: &Object) -> NSComparisonResult;
    #[sel("methodSignatureForSelector:")]
    fn signature_of(&self, selector: Sel) -> Option<Owned<NSMethodSignature>>;
}

/// `[left compare:right]`.
#[inline]
pub fn order(left: &Object, right: &Object) -> Ordering {
    match NSNumber::direct_scalar_of(left).zip(NSNumber::direct_scalar_of(right)) {
        Some((left, right)) => left.compare(right),
        None => left.order_against(right).into(),
    }
}

/// `None` unless the object is an array, a set or an ordered set.
pub fn members_of(object: &Object) -> Option<Cow<'_, [Owned<Object>]>> {
    let is_set = || object.is_kind_of(NSSet::CLASS) || object.is_kind_of(NSOrderedSet::CLASS);
    object.downcast().map(NSArray::objects).or_else(|| is_set().then(|| objects_of(object).into()))
}

/// Nil has no members, and anything else that is not a collection raises.
pub fn members<'a>(value: &'a Value, user: &str) -> Cow<'a, [Owned<Object>]> {
    let Some(value) = value.as_deref().filter(|value| !value.is(NSNull::shared())) else {
        return Cow::default();
    };
    members_of(value).unwrap_or_else(|| {
        let value = describe(Some(value));
        raise!(NSInvalidArgumentException, "Can't perform {user} on {} (not a collection)", *value)
    })
}

/// Sends a message that a format has named, so its types are checked. A number comes back boxed.
pub fn call(receiver: &Object, selector: Sel, arguments: &[Value]) -> Value {
    let Some(signature) = receiver.signature_of(selector) else {
        receiver.does_not_recognize(Some(selector));
        return None;
    };
    let parse = |text: *const u8| {
        // SAFETY: the signature holds that C string.
        Type::parse(unsafe { Text::from_ptr(text.cast()) }?.bytes()).ok()
    };
    let is_object =
        |value: &Type| matches!(value.kind, encoding::Kind::Object | encoding::Kind::Class);
    let takes_objects = signature.argument_count() == arguments.len() + 2
        && (2..signature.argument_count())
            .all(|index| parse(signature.argument_type(index)).as_ref().is_some_and(is_object));
    let result = parse(signature.return_type()).filter(|result| takes_objects && result.size <= 8);
    let Some(result) = result else {
        raise!(
            NSInvalidArgumentException,
            "An expression cannot call -[{} {selector}] with {} objects",
            receiver.class(),
            arguments.len()
        )
    };
    let invocation = NSInvocation::with_signature(Some(&signature));
    invocation.set_selector(Some(selector));
    for (index, argument) in (2..).zip(arguments) {
        invocation.set_argument(std::ptr::from_ref(argument).cast_mut().cast(), index);
    }
    invocation.invoke_with_target(Some(receiver.id()));
    let mut word = std::ptr::null_mut::<u8>();
    let place = &raw mut word;
    invocation.get_result(place.cast());
    // SAFETY: the word holds a value of the result's type.
    unsafe {
        match is_object(&result) {
            true => place.cast::<Option<&Object>>().read().map(Object::retain),
            false => NSNumber::from_raw(place.cast(), *result.unqualified().first()?)
                .map(Owned::into_type),
        }
    }
}

fn combine(operation: SetOperation, left: &Value, right: &Value) -> Owned<NSMutableSet> {
    let (left, right) = (members(left, "a set operation"), members(right, "a set operation"));
    if operation == SetOperation::Union {
        return NSMutableSet::from_vec([left, right].concat());
    }
    let (right, keeps_shared) =
        (NSSet::from_vec(right.into()), operation == SetOperation::Intersect);
    let kept = left.iter().filter(|member| right.contains(Some(member)) == keeps_shared);
    NSMutableSet::from_vec(kept.cloned().collect())
}

impl NSExpression {
    /// The value, if it is the same for every object.
    #[inline]
    pub(super) fn known_value(&self) -> Option<Option<&Object>> {
        let node = self.node();
        match &node.kind {
            Kind::Constant(value) => Some(value.as_deref()),
            _ => node.members.as_deref().map(|members| Some(&**members)),
        }
    }

    #[inline]
    pub(super) fn value(&self, object: Option<&Object>, scope: &Scope) -> Value {
        match self.isa().allows(Shortcut::Builtin) {
            true => self.compute(object, scope),
            false => self.evaluate(object, scope.dictionary().as_deref()),
        }
    }

    pub(super) fn compute(&self, object: Option<&Object>, scope: &Scope) -> Value {
        let node = self.node();
        let operand = |index: usize| node.operands[index].value(object, scope);
        let operands = || (0..node.operands.len()).map(operand);
        let array = || {
            let null = || Object::retain(NSNull::shared());
            NSMutableArray::from_vec(operands().map(|value| value.unwrap_or_else(null)).collect())
        };
        let holds = |object, scope: &Scope| {
            node.predicate.as_ref().is_some_and(|predicate| predicate.holds_for(object, scope))
        };
        match &node.kind {
            Kind::Constant(value) => value.clone(),
            Kind::EvaluatedObject => object.map(Object::retain),
            Kind::Variable(name) => {
                let value = scope.get(name);
                match value.downcast::<Self>() {
                    // Without the variables, so that one which names itself cannot loop.
                    Some(expression) => expression.value(object, &Scope::Given(None)),
                    None => Some(value),
                }
            }
            Kind::KeyPath(path) => {
                let follow = |start: &Object| match node.is_one_key {
                    true => start.value_for_key(path),
                    false => start.value_for_key_path(path),
                };
                if node.operands[0].is_self() { follow(object?) } else { follow(&*operand(0)?) }
            }
            Kind::Specifier(text) | Kind::Symbol(text) => Some(text.clone().into_type()),
            Kind::Builtin(function) => function.apply(&node.operands, operand),
            Kind::Message(selector) => call(
                &*operand(0)?,
                *selector,
                &Vec::from_iter((1..node.operands.len()).map(operand)),
            ),
            Kind::Set(operation) => Some(combine(*operation, &operand(0), &operand(1)).into_type()),
            Kind::Subquery(name) => {
                let mut kept = members(&operand(0), "a subquery").into_owned();
                kept.retain(|value| holds(object, &Scope::Local { name, value, outer: scope }));
                Some(NSMutableArray::from_vec(kept).into_type())
            }
            Kind::Aggregate => Some(array().into_type()),
            Kind::Block(block) => block.call(object, &array(), scope.dictionary().as_deref()),
            Kind::Conditional => operand(usize::from(!holds(object, scope))),
            Kind::Assignment => {
                let value = operand(1);
                scope.set(self.variable(), value.as_deref());
                value
            }
            Kind::AnyKey => {
                raise!(NSInvalidArgumentException, "Cannot evaluate any key expression")
            }
            Kind::Custom(_) => needs_subclass(self, "expressionValueWithObject:context:"),
        }
    }
}
