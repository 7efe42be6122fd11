//! NSComparisonPredicate.

use std::cmp::Ordering;
use std::sync::OnceLock;

use super::evaluation::{call, members_of, order};
use super::matching::{Matcher, Syntax};
use super::membership::Membership;
use super::{NSExpression, NSPredicate, Scope, depth_above};
use crate::base::description::describe;
use crate::collection::{NSDictionary, NSSet, equal};
use crate::prelude::*;
use crate::string::folding::option;
use crate::value::{NSNull, NSNumber};

/// NSPredicateOperatorType.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Less = 0,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    Matches,
    Like,
    BeginsWith,
    EndsWith,
    In,
    Custom,
    Contains = 99,
    Between,
}

/// Each operator's spellings. The first is the one that is printed.
const OPERATORS: &[(Operator, &[&str])] = &[
    (Operator::Less, &["<"]),
    (Operator::LessOrEqual, &["<=", "=<"]),
    (Operator::Greater, &[">"]),
    (Operator::GreaterOrEqual, &[">=", "=>"]),
    (Operator::Equal, &["==", "="]),
    (Operator::NotEqual, &["!=", "<>"]),
    (Operator::Matches, &["MATCHES"]),
    (Operator::Like, &["LIKE"]),
    (Operator::BeginsWith, &["BEGINSWITH"]),
    (Operator::EndsWith, &["ENDSWITH"]),
    (Operator::In, &["IN"]),
    (Operator::Custom, &[]),
    (Operator::Contains, &["CONTAINS"]),
    (Operator::Between, &["BETWEEN"]),
];

impl Operator {
    pub fn spelled(text: &str) -> Option<Self> {
        OPERATORS.iter().find(|(_, spellings)| spellings.contains(&text)).map(|entry| entry.0)
    }

    pub fn numbered(number: usize) -> Option<Self> {
        OPERATORS.iter().map(|entry| entry.0).find(|&operator| operator as usize == number)
    }

    fn spelling(self) -> Option<&'static str> {
        OPERATORS.iter().find(|entry| entry.0 == self)?.1.first().copied()
    }
}

/// NSComparisonPredicateModifier.
pub const DIRECT: usize = 0;
pub const ALL: usize = 1;
pub const ANY: usize = 2;

/// The letter of each bit of NSComparisonPredicateOptions, from the lowest.
pub const OPTION_LETTERS: &str = "cdnl";
const CASE: usize = 1;
const DIACRITIC: usize = 2;
const NORMALIZED: usize = 4;
const LOCALIZED: usize = 8;

/// How two sides are compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Relation {
    pub operator: Operator,
    pub modifier: usize,
    pub options: usize,
    pub selector: Option<Sel>,
}

pub struct Comparison {
    pub left: Owned<NSExpression>,
    pub right: Owned<NSExpression>,
    pub relation: Relation,
    matcher: Matcher,
    membership: Membership,
    depth: usize,
}

#[class(extends = NSPredicate, state = OnceLock<Comparison>)]
pub struct NSComparisonPredicate;

/// NSNull stands for nil.
fn present(value: Option<&Object>) -> Option<&Object> {
    value.filter(|value| !value.is(NSNull::shared()))
}

fn strings<'a>(left: &'a Object, right: &'a Object) -> Option<(&'a NSString, &'a NSString)> {
    left.downcast().zip(right.downcast())
}

impl Relation {
    /// As NSStringCompareOptions.
    fn string_options(self) -> usize {
        let given = |bit, option| if self.options & bit == 0 { 0 } else { option };
        match self.options & NORMALIZED {
            0 => given(CASE, option::CASE) | given(DIACRITIC, option::DIACRITIC),
            _ => option::LITERAL,
        }
    }

    #[inline]
    fn order(self, left: &Object, right: &Object) -> Ordering {
        let Some((left, right)) = (self.options != 0).then(|| strings(left, right)).flatten()
        else {
            return order(left, right);
        };
        let (left, right) = (left.contents(), right.contents());
        match self.options & LOCALIZED {
            0 => left.chars().compare(right.chars(), self.string_options()),
            _ => left.chars().collate(right.chars(), self.string_options()),
        }
    }

    #[inline]
    fn equates(self, left: Option<&Object>, right: Option<&Object>) -> bool {
        match (present(left), present(right)) {
            (Some(left), Some(right)) if self.options != 0 && strings(left, right).is_some() => {
                self.order(left, right).is_eq()
            }
            (Some(left), Some(right)) => equal(left, right),
            (left, right) => left.is_none() && right.is_none(),
        }
    }

    /// Nil is level with nil, and has no order against anything else.
    #[inline]
    fn ranks(self, left: Option<&Object>, right: Option<&Object>) -> Option<Ordering> {
        match (present(left), present(right)) {
            (Some(left), Some(right)) => Some(self.order(left, right)),
            (None, None) => Some(Ordering::Equal),
            _ => None,
        }
    }

    fn finds(self, text: Option<&Object>, part: Option<&Object>, place: usize) -> bool {
        let Some((text, part)) = present(text).zip(present(part)) else { return false };
        let Some((text, part)) = strings(text, part) else {
            raise!(
                NSInvalidArgumentException,
                "Can't do a substring operation with something that isn't a string (lhs = {} rhs = {})",
                *describe(Some(text)),
                *describe(Some(part))
            )
        };
        text.search(Some(part), self.string_options() | place, None).location != NOT_FOUND
    }

    fn contains(self, whole: Option<&Object>, part: Option<&Object>) -> bool {
        let Some(whole) = present(whole) else { return false };
        if whole.is_kind_of(NSString::CLASS) {
            return self.finds(Some(whole), part, 0);
        }
        if let Some(set) = whole.downcast::<NSSet>().filter(|_| self.options == 0) {
            return set.contains(part.or(Some(NSNull::shared())));
        }
        let values = whole.downcast().map(NSDictionary::all_values);
        let Some(members) = members_of(values.as_deref().map_or(whole, |values| values)) else {
            raise!(
                NSInvalidArgumentException,
                "Can't use in/contains operator with collection {} (not a collection)",
                *describe(Some(whole))
            )
        };
        members.iter().any(|member| self.equates(Some(member), part))
    }

    fn lies_between(self, value: Option<&Object>, bounds: Option<&Object>) -> bool {
        let Some(bounds) = present(bounds) else { return false };
        let bounds = members_of(bounds).unwrap_or_default();
        let [low, high] = &*bounds else {
            raise!(
                NSInvalidArgumentException,
                "Can't do BETWEEN operation with anything but a collection of two bounds"
            )
        };
        let bound = |bound: &Object| match bound.downcast::<NSExpression>() {
            Some(expression) => expression.value(None, &Scope::Given(None)),
            None => Some(bound.retain()),
        };
        self.ranks(value, bound(low).as_deref()).is_some_and(Ordering::is_ge)
            && self.ranks(value, bound(high).as_deref()).is_some_and(Ordering::is_le)
    }
}

impl Comparison {
    fn is_in_constant(&self, object: Option<&Object>) -> Option<bool> {
        let array = self.right.known_value()??.downcast().filter(|_| self.relation.options == 0)?;
        self.membership.contains(array, object?)
    }

    fn relates(&self, left: Option<&Object>, right: Option<&Object>) -> bool {
        let relation = self.relation;
        let matches = |syntax| {
            present(left).zip(present(right)).is_some_and(|(text, pattern)| {
                self.matcher.matches(text, pattern, syntax, relation.string_options())
            })
        };
        match relation.operator {
            Operator::Less => relation.ranks(left, right).is_some_and(Ordering::is_lt),
            Operator::LessOrEqual => relation.ranks(left, right).is_some_and(Ordering::is_le),
            Operator::Greater => relation.ranks(left, right).is_some_and(Ordering::is_gt),
            Operator::GreaterOrEqual => relation.ranks(left, right).is_some_and(Ordering::is_ge),
            Operator::Equal => relation.equates(left, right),
            Operator::NotEqual => !relation.equates(left, right),
            Operator::Matches => matches(Syntax::Regular),
            Operator::Like => matches(Syntax::Wildcards),
            Operator::BeginsWith => relation.finds(left, right, option::ANCHORED),
            Operator::EndsWith => relation.finds(left, right, option::ANCHORED | option::BACKWARDS),
            Operator::In => {
                self.is_in_constant(left).unwrap_or_else(|| relation.contains(right, left))
            }
            Operator::Contains => relation.contains(left, right),
            Operator::Between => relation.lies_between(left, right),
            Operator::Custom => (left.zip(relation.selector))
                .and_then(|(left, selector)| call(left, selector, &[right.map(Object::retain)]))
                .is_some_and(|answer| answer.cast::<NSNumber>().scalar().as_bool()),
        }
    }
}

impl NSComparisonPredicate {
    pub(super) fn fill(
        this: Owned<Self>,
        [left, right]: [Owned<NSExpression>; 2],
        relation: Relation,
    ) -> Owned<Self> {
        let (depth, matcher) = (depth_above([left.depth(), right.depth()]), Matcher::default());
        this.state().get_or_init(|| Comparison {
            left,
            right,
            relation,
            matcher,
            membership: Membership::default(),
            depth,
        });
        this
    }

    pub(super) fn comparison(&self) -> &Comparison {
        self.state().get().unwrap_or_else(|| {
            raise!(NSInvalidArgumentException, "A comparison predicate needs two expressions")
        })
    }

    pub(super) fn depth(&self) -> usize {
        self.comparison().depth
    }

    pub(super) fn test(&self, object: Option<&Object>, scope: &Scope) -> bool {
        let comparison = self.comparison();
        let left = comparison.left.value(object, scope);
        let computed;
        let right = match comparison.right.known_value() {
            Some(known) => known,
            None => {
                computed = comparison.right.value(object, scope);
                computed.as_deref()
            }
        };
        let modifier = comparison.relation.modifier;
        if modifier == DIRECT {
            return comparison.relates(left.as_deref(), right);
        }
        let Some(members) = present(left.as_deref()).map_or(Some([][..].into()), members_of) else {
            raise!(
                NSInvalidArgumentException,
                "The left hand side for an ALL or ANY operator must be either an NSArray or an NSSet."
            )
        };
        let relates = |member: &Owned<Object>| comparison.relates(Some(member), right);
        if modifier == ALL { members.iter().all(relates) } else { members.iter().any(relates) }
    }
}

#[methods]
impl NSComparisonPredicate {
    #[sel("+predicateWithLeftExpression:rightExpression:modifier:type:options:")]
    fn with_operator(
        class: Class,
        left: &NSExpression,
        right: &NSExpression,
        modifier: usize,
        operator: usize,
        options: usize,
    ) -> Owned<Self> {
        Self::init_with_operator(alloc(class), left, right, modifier, operator, options)
    }

    #[sel("+predicateWithLeftExpression:rightExpression:customSelector:")]
    fn with_selector(
        class: Class,
        left: &NSExpression,
        right: &NSExpression,
        selector: Sel,
    ) -> Owned<Self> {
        Self::init_with_selector(alloc(class), left, right, selector)
    }

    #[sel("initWithLeftExpression:rightExpression:modifier:type:options:")]
    fn init_with_operator(
        this: Owned<Self>,
        left: &NSExpression,
        right: &NSExpression,
        modifier: usize,
        operator: usize,
        options: usize,
    ) -> Owned<Self> {
        let Some(operator) = Operator::numbered(operator).filter(|_| modifier <= ANY) else {
            raise!(
                NSInvalidArgumentException,
                "Unknown predicate operator type {operator} or modifier {modifier}"
            )
        };
        let relation = Relation { operator, modifier, options, selector: None };
        Self::fill(this, [left.retain(), right.retain()], relation)
    }

    #[sel("initWithLeftExpression:rightExpression:customSelector:")]
    fn init_with_selector(
        this: Owned<Self>,
        left: &NSExpression,
        right: &NSExpression,
        selector: Sel,
    ) -> Owned<Self> {
        let (operator, selector) = (Operator::Custom, Some(selector));
        let relation = Relation { operator, modifier: DIRECT, options: 0, selector };
        Self::fill(this, [left.retain(), right.retain()], relation)
    }

    #[sel("leftExpression")]
    fn left(&self) -> &NSExpression {
        &self.comparison().left
    }

    #[sel("rightExpression")]
    fn right(&self) -> &NSExpression {
        &self.comparison().right
    }

    #[sel("predicateOperatorType")]
    fn operator(&self) -> usize {
        self.comparison().relation.operator as usize
    }

    #[sel("comparisonPredicateModifier")]
    fn modifier(&self) -> usize {
        self.comparison().relation.modifier
    }

    #[sel("options")]
    fn options(&self) -> usize {
        self.comparison().relation.options
    }

    #[sel("customSelector")]
    fn custom_selector(&self) -> Option<Sel> {
        self.comparison().relation.selector
    }

    #[sel("evaluateWithObject:substitutionVariables:")]
    fn evaluate_with(&self, object: Option<&Object>, variables: Option<&NSDictionary>) -> bool {
        self.test(object, &Scope::Given(variables))
    }

    #[sel("predicateWithSubstitutionVariables:")]
    fn substituting(&self, variables: &NSDictionary) -> Owned<Self> {
        let Comparison { left, right, relation, .. } = self.comparison();
        let sides = [left, right].map(|side| side.substituting(variables));
        Self::fill(alloc(self.class()), sides, *relation)
    }

    #[sel("predicateFormat")]
    fn format(&self) -> Owned<NSString> {
        let Comparison { left, right, relation, .. } = self.comparison();
        let modifier = ["", "ALL ", "ANY "][relation.modifier];
        let selector = relation.selector.map(|selector| selector.to_string());
        let operator = relation.operator.spelling().or(selector.as_deref()).unwrap_or_default();
        let letters = OPTION_LETTERS.char_indices().filter(|it| relation.options >> it.0 & 1 == 1);
        let options = match String::from_iter(letters.map(|it| it.1)) {
            letters if letters.is_empty() => letters,
            letters => format!("[{letters}]"),
        };
        ns_format!("{modifier}{} {operator}{options} {}", **left, **right)
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        let own = self.comparison();
        other.and_then(Object::downcast).map(Self::comparison).is_some_and(|other| {
            own.relation == other.relation
                && equal(&own.left, &other.left)
                && equal(&own.right, &other.right)
        })
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.left().hash().rotate_left(7) ^ self.right().hash() ^ self.operator()
    }
}
