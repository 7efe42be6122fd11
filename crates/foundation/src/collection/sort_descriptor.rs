//! NSSortDescriptor.

use std::cmp::Ordering;

use super::sort::{self, Comparator};
use super::{NSArray, NSOrderedSet, NSSet, equal, objects_of};
use crate::base::description::describe;
use crate::prelude::*;

#[derive(Clone, Default)]
pub struct Rule {
    key: Option<Owned<NSString>>,
    is_descending: bool,
    selector: Option<Sel>,
    comparator: Option<Owned<Comparator>>,
}

#[class(extends = Object, state = Shared<Rule>)]
pub struct NSSortDescriptor;

#[methods]
impl KeyPath for Object {
    #[sel("valueForKeyPath:")]
    fn sort_key(&self, path: &NSString) -> Option<Owned<Object>>;
}

impl Rule {
    fn key_of(&self, object: &Object) -> Option<Owned<Object>> {
        self.key.as_ref().map_or_else(|| Some(object.retain()), |key| object.sort_key(key))
    }

    /// Nil comes before everything, unless a comparator says otherwise.
    fn compare(&self, first: Option<&Object>, second: Option<&Object>) -> Ordering {
        type Lenient =
            Block<(Option<&'static Object>, Option<&'static Object>), NSComparisonResult>;
        let order: Ordering = match (&self.comparator, first.zip(second)) {
            (Some(comparator), _) => comparator.cast::<Lenient>().call(first, second).into(),
            (None, Some((first, second))) => {
                sort::compare_with(self.selector.unwrap_or(sel!(c"compare:")), first, second).into()
            }
            (None, None) => first.is_some().cmp(&second.is_some()),
        };
        if self.is_descending { order.reverse() } else { order }
    }
}

impl NSSortDescriptor {
    fn rule(&self) -> Rule {
        self.state().read().clone()
    }

    /// The collection's objects in order. Each key is fetched once, when it is first needed.
    pub fn sort(collection: &Object, descriptors: Option<&NSArray>) -> Owned<NSArray> {
        let (objects, descriptors) =
            (objects_of(collection), descriptors.map(NSArray::objects).unwrap_or_default());
        let column = |descriptor: &Owned<Object>| {
            (descriptor.direct().map(Self::rule), vec![std::cell::OnceCell::new(); objects.len()])
        };
        let columns: Vec<_> = descriptors.iter().map(column).collect();
        let order = sort::sorted(0..objects.len(), |first, second| {
            let mut orders = descriptors.iter().zip(&columns).map(|(descriptor, (rule, keys))| {
                let Some(rule) = rule else {
                    return descriptor
                        .cast::<Self>()
                        .compare(&objects[first], &objects[second])
                        .into();
                };
                let key_at = |index: usize| {
                    keys[index].get_or_init(|| rule.key_of(&objects[index])).as_deref()
                };
                rule.compare(key_at(first), key_at(second))
            });
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        });
        sort::array_of(order.into_iter().map(|index| &*objects[index]))
    }

    fn follow(this: Owned<Self>, key: Option<&NSString>, ascends: bool, rule: Rule) -> Owned<Self> {
        this.state().replace(Rule {
            key: key.map(NSString::copied),
            is_descending: !ascends,
            ..rule
        });
        this
    }
}

#[methods(adopts(NSCopying))]
impl NSSortDescriptor {
    #[sel("+sortDescriptorWithKey:ascending:")]
    fn with_key(class: Class, key: Option<&NSString>, ascends: bool) -> Owned<Self> {
        Self::init_with_key(alloc(class), key, ascends)
    }

    #[sel("+sortDescriptorWithKey:ascending:selector:")]
    fn with_selector(
        class: Class,
        key: Option<&NSString>,
        ascends: bool,
        selector: Option<Sel>,
    ) -> Owned<Self> {
        Self::init_with_selector(alloc(class), key, ascends, selector)
    }

    #[sel("+sortDescriptorWithKey:ascending:comparator:")]
    fn with_comparator(
        class: Class,
        key: Option<&NSString>,
        ascends: bool,
        comparator: &Comparator,
    ) -> Owned<Self> {
        Self::init_with_comparator(alloc(class), key, ascends, comparator)
    }

    #[sel("initWithKey:ascending:")]
    fn init_with_key(this: Owned<Self>, key: Option<&NSString>, ascends: bool) -> Owned<Self> {
        Self::init_with_selector(this, key, ascends, Some(sel!(c"compare:")))
    }

    #[sel("initWithKey:ascending:selector:")]
    fn init_with_selector(
        this: Owned<Self>,
        key: Option<&NSString>,
        ascends: bool,
        selector: Option<Sel>,
    ) -> Owned<Self> {
        Self::follow(this, key, ascends, Rule { selector, ..Rule::default() })
    }

    #[sel("initWithKey:ascending:comparator:")]
    fn init_with_comparator(
        this: Owned<Self>,
        key: Option<&NSString>,
        ascends: bool,
        comparator: &Comparator,
    ) -> Owned<Self> {
        Self::follow(
            this,
            key,
            ascends,
            Rule { comparator: Some(comparator.retain()), ..Rule::default() },
        )
    }

    #[sel("key")]
    pub fn key(&self) -> Option<Owned<NSString>> {
        self.rule().key
    }

    #[sel("ascending")]
    pub fn ascends(&self) -> bool {
        !self.rule().is_descending
    }

    #[sel("selector")]
    pub fn selector(&self) -> Option<Sel> {
        self.rule().selector
    }

    #[sel("comparator")]
    fn comparator(&self) -> Option<Owned<Comparator>> {
        self.rule().comparator
    }

    #[sel("compareObject:toObject:")]
    fn compare(&self, first: &Object, second: &Object) -> NSComparisonResult {
        let rule = self.rule();
        rule.compare(rule.key_of(first).as_deref(), rule.key_of(second).as_deref()).into()
    }

    #[sel("reversedSortDescriptor")]
    fn reversed(&self) -> Owned<Self> {
        Self::follow(alloc(self.class()), self.key().as_deref(), !self.ascends(), self.rule())
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.key().map_or(0, |key| super::hash(&key))
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        let Some(other) = other.and_then(Object::downcast).map(Self::rule) else { return false };
        let own = self.rule();
        let method = |rule: &Rule| {
            (
                rule.is_descending,
                rule.key.is_some(),
                rule.selector,
                rule.comparator.as_deref().map(Block::id),
            )
        };
        method(&own) == method(&other)
            && own.key.zip(other.key).is_none_or(|(own, other)| equal(&own, &other))
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let Rule { key, is_descending, selector, comparator } = self.rule();
        let key = describe(key.as_deref().map(|key| &**key));
        let direction = if is_descending { "descending" } else { "ascending" };
        match comparator {
            Some(block) => ns_format!("({}, {direction}, NO, BLOCK({:p}))", *key, block.id()),
            None => {
                ns_format!("({}, {direction}, NO, {})", *key, selector.unwrap_or(sel!(c"compare:")))
            }
        }
    }
}

#[methods(also(NSSet, NSOrderedSet))]
impl NSArray {
    #[sel("sortedArrayUsingDescriptors:")]
    fn sorted_by_descriptors(&self, descriptors: Option<&NSArray>) -> Owned<NSArray> {
        NSSortDescriptor::sort(self, descriptors)
    }
}
