//! Predicates and expressions.
//!
//! Both are immutable trees of objects. Each node knows its depth, and none is made deeper than
//! [`MAX_DEPTH`], so every walk may recurse. A node of ours is evaluated directly, and one of a
//! subclass by message.

mod comparison;
mod compound;
mod evaluation;
mod expression;
mod filtering;
mod functions;
mod matching;
mod membership;
mod parser;
mod parts;
mod printing;
mod scope;
mod tokens;

use bridge::VaList;
pub use comparison::NSComparisonPredicate;
pub use compound::NSCompoundPredicate;
pub use expression::NSExpression;
use scope::Scope;
use tokens::Arguments;

use crate::collection::{NSArray, NSDictionary};
use crate::prelude::*;

const MAX_DEPTH: usize = 1000;

/// The depth of a node whose children have these depths.
fn depth_above(children: impl IntoIterator<Item = usize>) -> usize {
    let depth = children.into_iter().max().unwrap_or(0) + 1;
    if depth > MAX_DEPTH {
        raise!(
            NSInvalidArgumentException,
            "A predicate or expression cannot be nested more than {MAX_DEPTH} deep"
        );
    }
    depth
}

#[class(extends = Object)]
pub struct NSPredicate;

#[class(extends = NSPredicate)]
struct NSTruePredicate;

#[class(extends = NSPredicate)]
struct NSFalsePredicate;

type Test = Block<(Option<&'static Object>, Option<&'static NSDictionary>), bool>;

#[class(extends = NSPredicate, state = Option<Owned<Test>>)]
struct NSBlockPredicate;

impl NSPredicate {
    #[inline]
    fn holds_for(&self, object: Option<&Object>, scope: &Scope) -> bool {
        if let Some(comparison) = self.direct::<NSComparisonPredicate>() {
            comparison.test(object, scope)
        } else if let Some(compound) = self.direct::<NSCompoundPredicate>() {
            compound.test(object, scope)
        } else if let Some(predicate) = self.direct::<NSBlockPredicate>() {
            predicate.test(object, scope.dictionary().as_deref())
        } else {
            match scope.dictionary() {
                Some(variables) => self.evaluate_with(object, Some(&variables)),
                None => self.evaluate(object),
            }
        }
    }

    fn depth(&self) -> usize {
        let comparison = self.downcast().map(NSComparisonPredicate::depth);
        comparison.or_else(|| self.downcast().map(NSCompoundPredicate::depth)).unwrap_or(1)
    }
}

#[methods(adopts(NSCopying))]
impl NSPredicate {
    #[sel("+predicateWithFormat:")]
    fn with_format(format: Option<&NSString>, mut arguments: Varargs) -> Option<Owned<Self>> {
        Some(parser::predicate(format?, Arguments::Variadic(&mut arguments)))
    }

    #[sel("+predicateWithFormat:arguments:")]
    fn with_list(format: Option<&NSString>, arguments: &mut VaList) -> Option<Owned<Self>> {
        Some(parser::predicate(format?, Arguments::Variadic(arguments)))
    }

    #[sel("+predicateWithFormat:argumentArray:")]
    fn with_array(format: Option<&NSString>, arguments: Option<&NSArray>) -> Option<Owned<Self>> {
        Some(parser::predicate(format?, Arguments::of_array(arguments)))
    }

    #[sel("+predicateWithValue:")]
    fn with_value(value: bool) -> Owned<Self> {
        match value {
            true => NSTruePredicate::create(()).into_type(),
            false => NSFalsePredicate::create(()).into_type(),
        }
    }

    #[sel("+predicateWithBlock:")]
    fn with_block(block: &Test) -> Owned<Self> {
        NSBlockPredicate::create(Some(block.retain())).into_type()
    }

    #[sel("predicateFormat")]
    fn format(&self) -> Owned<NSString> {
        needs_subclass(self, "predicateFormat")
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        self.format()
    }

    #[sel("evaluateWithObject:")]
    pub fn evaluate(&self, object: Option<&Object>) -> bool {
        self.evaluate_with(object, None)
    }

    #[sel("evaluateWithObject:substitutionVariables:")]
    fn evaluate_with(&self, _: Option<&Object>, _: Option<&NSDictionary>) -> bool {
        needs_subclass(self, "evaluateWithObject:substitutionVariables:")
    }

    #[sel("predicateWithSubstitutionVariables:")]
    fn substituting(&self, _: &NSDictionary) -> Owned<Self> {
        self.retain()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }
}

#[methods(also(NSFalsePredicate))]
impl NSTruePredicate {
    #[sel("evaluateWithObject:substitutionVariables:")]
    fn is_true(&self, _: Option<&Object>, _: Option<&NSDictionary>) -> bool {
        self.is_kind_of(NSTruePredicate::CLASS)
    }

    #[sel("predicateFormat")]
    fn keyword(&self) -> &NSString {
        if self.is_true(None, None) { ns!("TRUEPREDICATE") } else { ns!("FALSEPREDICATE") }
    }

    #[sel("isEqual:")]
    fn is_same(&self, other: Option<&Object>) -> bool {
        other.is_some_and(|other| other.class() == self.class())
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.is_true(None, None).into()
    }
}

impl NSBlockPredicate {
    #[inline]
    fn test(&self, object: Option<&Object>, variables: Option<&NSDictionary>) -> bool {
        self.state().as_ref().is_some_and(|block| block.call(object, variables))
    }
}

#[methods]
impl NSBlockPredicate {
    #[sel("evaluateWithObject:substitutionVariables:")]
    fn evaluate_with(&self, object: Option<&Object>, variables: Option<&NSDictionary>) -> bool {
        self.test(object, variables)
    }

    #[sel("predicateFormat")]
    fn format(&self) -> Owned<NSString> {
        let address = self.state().as_ref().map_or(0, |block| block.id().address());
        ns_format!("BLOCKPREDICATE({address:#x})")
    }
}
