//! The built-in functions, which include the arithmetic operators.

use std::cmp::Ordering;

use super::NSExpression;
use super::evaluation::{Value, members, order};
use super::expression::Kind;
use crate::base::description::describe;
use crate::collection::{NSArray, NSDictionary, NSOrderedSet};
use crate::date::NSDate;
use crate::prelude::*;
use crate::string::folding::option;
use crate::value::{NSDecimalNumber, NSNull, NSNumber, Scalar, uuid};

/// What a built-in function gives as its operand.
#[class(extends = Object, name = "_NSPredicateUtilities")]
pub struct Utilities;

enum Body {
    Nullary(fn() -> Value),
    Unary(fn(&Value) -> Value),
    Binary(fn(&Value, &Value) -> Value),
    Real(fn(f64) -> f64),
    /// For two integers, and for all other numbers.
    Arithmetic(fn(i64, i64) -> i64, fn(f64, f64) -> f64),
    Integral(fn(i64, i64) -> i64),
    /// Of a collection's members.
    Summary(fn(&[Owned<Object>]) -> Value),
    Index,
}

pub struct Function {
    pub name: &'static str,
    /// How it is written as an operator, if it is one.
    pub symbol: Option<&'static str>,
    body: Body,
}

const fn named(name: &'static str, body: Body) -> Function {
    Function { name, symbol: None, body }
}

const fn operator(symbol: &'static str, name: &'static str, body: Body) -> Function {
    Function { name, symbol: Some(symbol), body }
}

pub const INDEX: &str = "objectFrom:withIndex:";
pub const CAST: &str = "castObject:toType:";
pub const NEGATE: &str = "chs:";
pub const COMPLEMENT: &str = "onesComplement:";

use Body::*;

static FUNCTIONS: &[Function] = &[
    operator("+", "add:to:", Arithmetic(i64::wrapping_add, |a, b| a + b)),
    operator("-", "from:subtract:", Arithmetic(i64::wrapping_sub, |a, b| a - b)),
    operator("*", "multiply:by:", Arithmetic(i64::wrapping_mul, |a, b| a * b)),
    operator("/", "divide:by:", Arithmetic(|a, b| a.checked_div(b).unwrap_or(0), |a, b| a / b)),
    operator("**", "raise:toPower:", Binary(|a, b| real(float(a).powf(float(b))))),
    operator("&", "bitwiseAnd:with:", Integral(|a, b| a & b)),
    operator("|", "bitwiseOr:with:", Integral(|a, b| a | b)),
    operator("^", "bitwiseXor:with:", Integral(|a, b| a ^ b)),
    operator("<<", "leftshift:by:", Integral(|a, b| a.wrapping_shl(b as u32))),
    operator(">>", "rightshift:by:", Integral(|a, b| a.wrapping_shr(b as u32))),
    named("modulus:by:", Integral(|a, b| a.checked_rem(b).unwrap_or(0))),
    named(COMPLEMENT, Unary(|a| whole(!scalar(a.as_deref()).as_i64()))),
    named(NEGATE, Unary(|a| keeping_type(a, i64::wrapping_neg, |a| -a))),
    named("abs:", Unary(|a| keeping_type(a, i64::wrapping_abs, f64::abs))),
    named("sqrt:", Real(f64::sqrt)),
    named("log:", Real(f64::log10)),
    named("ln:", Real(f64::ln)),
    named("exp:", Real(f64::exp)),
    named("floor:", Real(f64::floor)),
    named("ceiling:", Real(f64::ceil)),
    named("trunc:", Real(f64::trunc)),
    named("count:", Unary(|all| whole(count(all)))),
    named("sum:", Summary(sum)),
    named("average:", Summary(|all| real(mean(floats(all))?))),
    named("min:", Summary(|all| extreme(all, Ordering::Less))),
    named("max:", Summary(|all| extreme(all, Ordering::Greater))),
    named("median:", Summary(median)),
    named("mode:", Summary(mode)),
    named("stddev:", Summary(deviation)),
    named("length:", Unary(|text| whole(text.as_ref().map_or(0, |it| string(it).length() as i64)))),
    named("uppercase:", Unary(|text| Some(string(text.as_ref()?).uppercase().into_type()))),
    named("lowercase:", Unary(|text| Some(string(text.as_ref()?).lowercase().into_type()))),
    named("canonical:", Unary(canonical)),
    named("now", Nullary(|| date(NSDate::now_seconds()))),
    named("random", Nullary(|| real(random()))),
    named("random:", Unary(random_below)),
    named("randomn:", Unary(random_below)),
    named("noindex:", Unary(Value::clone)),
    named(CAST, Binary(cast)),
    named(INDEX, Index),
];

impl Function {
    /// A call of the function or operator of this name, whose last colon may be left out.
    pub fn call(name: &str, arguments: Vec<Owned<NSExpression>>) -> Owned<NSExpression> {
        let is_named = |it: &&Self| {
            it.symbol == Some(name) || it.name == name || it.name.strip_suffix(':') == Some(name)
        };
        let mut candidates = FUNCTIONS.iter().filter(is_named).peekable();
        if candidates.peek().is_none() {
            raise!(
                NSInvalidArgumentException,
                "Unable to parse function name '{name}' into supported selector ({name}) "
            );
        }
        match candidates.find(|it| it.name.matches(':').count() == arguments.len()) {
            Some(function) => Kind::Builtin(function).of(arguments),
            None => raise!(
                NSInvalidArgumentException,
                "The function '{name}' does not take {} arguments",
                arguments.len()
            ),
        }
    }

    /// `value` evaluates the argument at an index.
    pub fn apply(
        &self,
        arguments: &[Owned<NSExpression>],
        value: impl Fn(usize) -> Value,
    ) -> Value {
        let number = |index| scalar(value(index).as_deref());
        match self.body {
            Nullary(body) => body(),
            Unary(body) => body(&value(0)),
            Binary(body) => body(&value(0), &value(1)),
            Real(body) => real(body(number(0).as_f64())),
            Integral(body) => whole(body(number(0).as_i64(), number(1).as_i64())),
            Arithmetic(exact, inexact) => match (number(0), number(1)) {
                (a, b) if is_exact(a) && is_exact(b) => whole(exact(a.as_i64(), b.as_i64())),
                (a, b) => real(inexact(a.as_f64(), b.as_f64())),
            },
            Summary(body) => body(&members(&value(0), self.name)),
            Index => match &arguments[1].node().kind {
                Kind::Symbol(symbol) => at_symbol(&value(0), &symbol.to_string()),
                _ => at_index(&value(0), value(1).as_deref()),
            },
        }
    }
}

fn is_exact(number: Scalar) -> bool {
    matches!(number, Scalar::Signed(_) | Scalar::Bool(_))
}

fn whole(value: i64) -> Value {
    Some(NSNumber::from_i64(value).into_type())
}

fn real(value: f64) -> Value {
    Some(NSNumber::from_f64(value).into_type())
}

fn date(seconds: f64) -> Value {
    Some(NSDate::from_reference_seconds(seconds).into_type())
}

fn expect<'a, T: ClassType>(value: &'a Object, what: &str) -> &'a T {
    value.downcast().unwrap_or_else(|| {
        let value = describe(Some(value));
        raise!(NSInvalidArgumentException, "Can't use {} in an expression as {what}", *value)
    })
}

fn string(value: &Object) -> &NSString {
    expect(value, "a string")
}

/// Nil counts as zero.
#[inline]
fn scalar(value: Option<&Object>) -> Scalar {
    value.filter(|value| !value.is(NSNull::shared())).map_or(Scalar::Signed(0), |value| {
        NSNumber::direct_scalar_of(value)
            .unwrap_or_else(|| expect::<NSNumber>(value, "a number").scalar())
    })
}

fn float(value: &Value) -> f64 {
    scalar(value.as_deref()).as_f64()
}

fn floats(all: &[Owned<Object>]) -> impl ExactSizeIterator<Item = f64> {
    all.iter().map(|member| scalar(Some(member)).as_f64())
}

fn keeping_type(value: &Value, exact: fn(i64) -> i64, inexact: fn(f64) -> f64) -> Value {
    match scalar(value.as_deref()) {
        number if is_exact(number) => whole(exact(number.as_i64())),
        number => real(inexact(number.as_f64())),
    }
}

fn count(all: &Value) -> i64 {
    let entries = all.as_deref().and_then(Object::downcast).map(NSDictionary::count);
    entries.unwrap_or_else(|| members(all, "count:").len()) as i64
}

fn sum(all: &[Owned<Object>]) -> Value {
    let exact = all.iter().try_fold(0_i64, |total, member| {
        total.checked_add(Some(scalar(Some(member))).filter(|&it| is_exact(it))?.as_i64())
    });
    exact.map_or_else(|| real(floats(all).sum()), whole)
}

fn mean(numbers: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let count = numbers.len();
    (count > 0).then(|| numbers.sum::<f64>() / count as f64)
}

fn extreme(all: &[Owned<Object>], wanted: Ordering) -> Value {
    all.iter().reduce(|best, it| if order(it, best) == wanted { it } else { best }).cloned()
}

fn sorted(all: &[Owned<Object>]) -> Vec<Owned<Object>> {
    let mut all = all.to_vec();
    all.sort_by(|a, b| scalar(Some(a)).compare(scalar(Some(b))));
    all
}

fn median(all: &[Owned<Object>]) -> Value {
    match &sorted(all)[all.len().checked_sub(1)? / 2..=all.len() / 2] {
        [middle] => Some(middle.clone()),
        pair => real(mean(floats(pair))?),
    }
}

/// An array of the commonest members.
fn mode(all: &[Owned<Object>]) -> Value {
    let all = sorted(all);
    let runs = all.chunk_by(|a, b| order(a, b).is_eq());
    let longest = runs.clone().map(<[_]>::len).max()?;
    let commonest = runs.filter(|run| run.len() == longest).map(|run| run[0].clone());
    Some(NSArray::from_vec(commonest.collect()).into_type())
}

fn deviation(all: &[Owned<Object>]) -> Value {
    let centre = mean(floats(all))?;
    real(mean(floats(all).map(|number| (number - centre).powi(2)))?.sqrt())
}

fn canonical(text: &Value) -> Value {
    Some(string(text.as_ref()?).folded(option::CASE | option::DIACRITIC, None).into_type())
}

/// From 0 up to 1. The low bits of a random UUID are all random.
fn random() -> f64 {
    const RANGE: u64 = 1 << f64::MANTISSA_DIGITS;
    (uuid::random() as u64 % RANGE) as f64 / RANGE as f64
}

fn random_below(limit: &Value) -> Value {
    whole((random() * float(limit)) as i64)
}

fn cast(value: &Value, target: &Value) -> Value {
    let (value, target) = (value.as_deref()?, describe(target.as_deref()).to_string());
    let seconds = value.downcast().map(NSDate::reference_seconds);
    let number = || {
        let spelled = || value.downcast().map(NSString::double_value);
        seconds.or_else(spelled).map_or_else(|| scalar(Some(value)), Scalar::Float)
    };
    Some(match target.as_str() {
        "NSDate" => date(number().as_f64())?,
        "NSNumber" => NSNumber::from_scalar(number()).into_type(),
        "NSString" => describe(Some(value)).into_type(),
        "NSDecimalNumber" => {
            let digits = describe(seconds.and_then(real).as_deref().or(Some(value)));
            NSDecimalNumber::with_string(NSDecimalNumber::CLASS, Some(&digits)).into_type()
        }
        "Class" => {
            Object::from_class(crate::base::names::class_from_string(Some(string(value)))?).retain()
        }
        _ => raise!(NSInvalidArgumentException, "Don't know how to cast to {target}"),
    })
}

fn at_symbol(all: &Value, symbol: &str) -> Value {
    match symbol {
        "FIRST" => members(all, symbol).first().cloned(),
        "LAST" => members(all, symbol).last().cloned(),
        _ => whole(count(all)),
    }
}

fn at_index(all: &Value, index: Option<&Object>) -> Value {
    let all = all.as_deref()?;
    if let Some(dictionary) = all.downcast::<NSDictionary>() {
        return dictionary.object_for(index).map(Object::retain);
    }
    let list = all.downcast().map_or_else(|| expect(all, "an array"), NSOrderedSet::as_list);
    Some(list.object_at(scalar(index).as_i64() as usize).retain())
}
