//! NSCompoundPredicate.

use std::sync::OnceLock;

use super::{NSPredicate, Scope, depth_above};
use crate::collection::{NSArray, NSDictionary, equal};
use crate::prelude::*;

/// NSCompoundPredicateType.
pub const NOT: usize = 0;
pub const AND: usize = 1;
pub const OR: usize = 2;

pub struct Compound {
    connective: usize,
    parts: Vec<Owned<NSPredicate>>,
    depth: usize,
}

#[class(extends = NSPredicate, state = OnceLock<Compound>)]
pub struct NSCompoundPredicate;

impl NSCompoundPredicate {
    pub(super) fn joining(connective: usize, parts: Vec<Owned<NSPredicate>>) -> Owned<NSPredicate> {
        Self::fill(Self::create(OnceLock::new()), connective, parts).into_type()
    }

    fn fill(this: Owned<Self>, connective: usize, parts: Vec<Owned<NSPredicate>>) -> Owned<Self> {
        if connective > OR {
            raise!(NSInvalidArgumentException, "Unknown compound predicate type: {connective}");
        }
        let depth = depth_above(parts.iter().map(|part| part.depth()));
        this.state().get_or_init(|| Compound { connective, parts, depth });
        this
    }

    fn parts(&self) -> &[Owned<NSPredicate>] {
        self.state().get().map_or(&[], |compound| &compound.parts)
    }

    pub(super) fn depth(&self) -> usize {
        self.state().get().map_or(1, |compound| compound.depth)
    }

    pub(super) fn test(&self, object: Option<&Object>, scope: &Scope) -> bool {
        let holds = |part: &Owned<NSPredicate>| part.holds_for(object, scope);
        match self.state().get().map_or(AND, |compound| compound.connective) {
            AND => self.parts().iter().all(holds),
            OR => self.parts().iter().any(holds),
            _ => !self.parts().first().is_none_or(holds),
        }
    }
}

#[methods]
impl NSCompoundPredicate {
    #[sel("initWithType:subpredicates:")]
    pub fn init_with_type(
        this: Owned<Self>,
        connective: usize,
        parts: Option<&NSArray>,
    ) -> Owned<Self> {
        let parts = parts.map(NSArray::to_vec).unwrap_or_default();
        Self::fill(this, connective, parts.into_iter().map(Owned::into_type).collect())
    }

    #[sel("+andPredicateWithSubpredicates:")]
    fn all_of(class: Class, parts: Option<&NSArray>) -> Owned<Self> {
        Self::init_with_type(alloc(class), AND, parts)
    }

    #[sel("+orPredicateWithSubpredicates:")]
    fn any_of(class: Class, parts: Option<&NSArray>) -> Owned<Self> {
        Self::init_with_type(alloc(class), OR, parts)
    }

    #[sel("+notPredicateWithSubpredicate:")]
    fn negation_of(class: Class, part: &Object) -> Owned<Self> {
        Self::init_with_type(alloc(class), NOT, Some(&NSArray::from_vec(vec![part.retain()])))
    }

    #[sel("compoundPredicateType")]
    pub fn connective(&self) -> usize {
        self.state().get().map_or(AND, |compound| compound.connective)
    }

    #[sel("subpredicates")]
    pub fn subpredicates(&self) -> Owned<NSArray> {
        NSArray::from_vec(self.parts().iter().cloned().map(Owned::into_type).collect())
    }

    #[sel("evaluateWithObject:substitutionVariables:")]
    fn evaluate_with(&self, object: Option<&Object>, variables: Option<&NSDictionary>) -> bool {
        self.test(object, &Scope::Given(variables))
    }

    #[sel("predicateWithSubstitutionVariables:")]
    fn substituting(&self, variables: &NSDictionary) -> Owned<Self> {
        let parts = self.parts().iter().map(|part| part.substituting(variables)).collect();
        Self::fill(alloc(self.class()), self.connective(), parts)
    }

    #[sel("predicateFormat")]
    fn format(&self) -> Owned<NSString> {
        let parts = self.parts().iter().map(|part| {
            match part.downcast::<Self>().is_some_and(|inner| !inner.parts().is_empty()) {
                true => format!("({})", *part.format()),
                false => part.format().to_string(),
            }
        });
        match (self.connective(), Vec::from_iter(parts).as_slice()) {
            (AND, []) => ns!("TRUEPREDICATE").retain(),
            (_, []) => ns!("FALSEPREDICATE").retain(),
            (NOT, [part, ..]) => ns_format!("NOT {part}"),
            (AND, parts) => NSString::from_str(&parts.join(" AND ")),
            (_, parts) => NSString::from_str(&parts.join(" OR ")),
        }
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other.and_then(Object::downcast::<Self>).is_some_and(|other| {
            self.connective() == other.connective()
                && equal(&self.subpredicates(), &other.subpredicates())
        })
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.parts().first().map_or(0, |part| part.hash()) ^ self.parts().len()
    }
}
