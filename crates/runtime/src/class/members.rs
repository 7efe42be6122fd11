//! A class's methods, properties and protocols, and the changes that categories and users make to them.
//!
//! A `Method` never moves, and caches point to it. Replacing its implementation therefore touches no
//! cache; only a change in *which* method a selector finds does.

use std::num::NonZeroUsize;
use std::slice;

use abi::metadata::{Category, Imp, Method, Property};
use abi::{Sel, Text};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Class, shortcuts};
use crate::list::Keep;
use crate::recent::Recent;
use crate::registry::{self, Registry};
use crate::send::cache;
use crate::switches::Switch;
use crate::{Protocol, arch, inform, load, protocol, sel, selector};

/// A class with more methods than this gets an index.
const LINEAR_SEARCH_LIMIT: usize = 256;

/// Methods that joined a class together.
#[derive(Clone, Copy)]
pub struct MethodGroup {
    /// `None` for the class's own methods, and for those added one by one.
    pub category: Option<Text>,
    pub methods: &'static [Method],
}

/// The part of a class that the runtime lock guards, besides what is in its `ClassRo`.
#[derive(Default)]
pub(crate) struct Members {
    pub(crate) subclasses: FxHashSet<Class>,
    pub(crate) cache: cache::Books,
    /// The `Shortcut`s whose methods this class overrides.
    pub(super) overrides: u16,
    /// The thread that is running `+initialize`, or zero.
    pub(super) initializer: usize,
    added: Option<Box<Added>>,
}

/// Most classes have none of these. Each list is oldest first.
#[derive(Default)]
struct Added {
    methods: Vec<MethodGroup>,
    method_count: usize,
    properties: Vec<&'static [Property]>,
    protocols: Vec<Protocol>,
    index: Option<FxHashMap<Sel, &'static Method>>,
    keep: Keep,
}

impl Members {
    fn added(&mut self) -> &mut Added {
        self.added.get_or_insert_default()
    }

    pub(super) fn keep(&mut self) -> &mut Keep {
        &mut self.added().keep
    }
}

impl Class {
    /// Whether this class or a superclass conforms to `protocol`.
    #[inline]
    pub fn adopts(self, protocol: Protocol) -> bool {
        let registry = registry::lock_for(self);
        self.lineage().any(|class| registry.conforms(class, protocol))
    }
}

/// Reading. These take a realized class, and give its members in lookup order.
impl Registry {
    pub fn method_groups(&self, class: Class) -> impl DoubleEndedIterator<Item = MethodGroup> {
        let added = class.members(self).added.as_ref().map_or(&[][..], |added| &added.methods);
        added
            .iter()
            .rev()
            .copied()
            .chain([MethodGroup { category: None, methods: class.ro().methods.get() }])
    }

    pub fn methods(&self, class: Class) -> impl DoubleEndedIterator<Item = &'static Method> {
        self.method_groups(class).flat_map(|group| group.methods)
    }

    pub(crate) fn method_count(&self, class: Class) -> usize {
        let added = class.members(self).added.as_ref();
        class.ro().methods.get().len() + added.map_or(0, |added| added.method_count)
    }

    pub(crate) fn property_lists(&self, class: Class) -> impl Iterator<Item = &'static [Property]> {
        let added = class.members(self).added.as_ref().map_or(&[][..], |added| &added.properties);
        added.iter().rev().copied().chain([class.ro().properties.get()])
    }

    pub fn properties(&self, class: Class) -> impl Iterator<Item = &'static Property> {
        self.property_lists(class).flatten()
    }

    pub fn adopted_protocols(&self, class: Class) -> impl Iterator<Item = Protocol> {
        let added = class.members(self).added.as_ref().map_or(&[][..], |added| &added.protocols);
        added.iter().rev().copied().chain(protocol::in_list(&class.ro().protocols))
    }

    /// Superclasses are not consulted.
    #[inline]
    pub fn conforms(&self, class: Class, protocol: Protocol) -> bool {
        self.adopted_protocols(class).any(|adopted| adopted.conforms_to(protocol))
    }

    pub fn own_method(&self, class: Class, selector: Sel) -> Option<&'static Method> {
        match class.members(self).added.as_ref().and_then(|added| added.index.as_ref()) {
            Some(index) => index.get(&selector).copied(),
            None => self.methods(class).find(|method| method.selector() == selector),
        }
    }

    /// The method that a send would find, and the class that has it.
    pub fn find_method(&self, class: Class, selector: Sel) -> Option<(Class, &'static Method)> {
        class
            .checked_lineage(self)
            .find_map(|class| Some((class, self.own_method(class, selector)?)))
    }

    /// The property with this name, and the class that declares it.
    pub fn find_property(&self, class: Class, name: Text) -> Option<(Class, &'static Property)> {
        /// Positions in a list, counted from one. No list has a name twice.
        static RECENT: Recent<NonZeroUsize> = Recent::new();
        let guess = RECENT.guess(name);
        let find_in = |list: &'static [Property]| {
            let guessed = guess.and_then(|position| list.get(position.get() - 1));
            guessed.filter(|found| found.name == name).or_else(|| {
                let index = list.iter().position(|found| found.name == name)?;
                RECENT.remember(name, NonZeroUsize::MIN.saturating_add(index));
                list.get(index)
            })
        };
        class
            .lineage()
            .find_map(|class| Some((class, self.property_lists(class).find_map(find_in)?)))
    }
}

/// Changing. These too take a realized class.
impl Registry {
    pub(crate) fn attach_category(&mut self, class: Class, category: &'static Category) {
        let is_builtin = load::is_builtin_category(category);
        self.unify_protocols(category.protocols.get());
        let protocols: Vec<_> = protocol::in_list(&category.protocols).collect();
        let halves = [
            (class, category.instance_methods.get(), category.instance_properties.get()),
            (class.meta(), category.class_methods.get(), category.class_properties.get()),
        ];
        for (half, methods, properties) in halves {
            if !methods.is_empty() {
                // SAFETY: the methods are not yet in any class.
                unsafe { selector::make_methods_unique(methods) };
                let name = (!is_builtin).then_some(category.name);
                self.log_replaced_methods(half, methods, category.name);
                self.add_method_group(half, MethodGroup { category: name, methods }, is_builtin);
            }
            if !properties.is_empty() {
                half.members_mut(self).added().properties.push(properties);
            }
            if !protocols.is_empty() {
                half.members_mut(self).added().protocols.extend(protocols.iter().rev());
            }
        }
    }

    /// Adds a method, unless the class has its own for `selector`; then gives that one. With no
    /// implementation, the method hides an inherited one and forwards.
    pub fn add_method(
        &mut self,
        class: Class,
        selector: Sel,
        imp: Option<Imp>,
        types: &[u8],
    ) -> Result<(), &'static Method> {
        if let Some(existing) = self.own_method(class, selector) {
            return Err(existing);
        }
        let keep = class.members_mut(self).keep();
        let imp = imp.unwrap_or(arch::_objc_msgForward) as *const ();
        let method = Method::new(selector.name(), Some(keep.text(types)), imp);
        let group = MethodGroup { category: None, methods: slice::from_ref(keep.value(method)) };
        self.add_method_group(class, group, false);
        Ok(())
    }

    fn add_method_group(&mut self, class: Class, group: MethodGroup, is_builtin: bool) {
        if !is_builtin {
            self.note_hidden_builtins(class, group.methods);
        }
        let added = class.members_mut(self).added();
        added.methods.push(group);
        added.method_count += group.methods.len();
        self.note_methods(class, group.methods, is_builtin);
        for relative in class.family(self) {
            let is_cached = |new: &Method| cache::recall(relative, new.selector(), self).is_some();
            if group.methods.iter().any(is_cached) {
                cache::flush(relative, self);
            }
        }
        self.start_generation();
    }

    /// Brings the index and the shortcuts up to date with methods that have joined `class`.
    pub(super) fn note_methods(
        &mut self,
        class: Class,
        methods: &'static [Method],
        is_builtin: bool,
    ) {
        let entry = |method: &'static Method| (method.selector(), method);
        let count = self.method_count(class);
        let added = class.members_mut(self).added.as_mut();
        if let Some(index) = added.and_then(|added| added.index.as_mut()) {
            index.extend(methods.iter().rev().map(entry));
        } else if count > LINEAR_SEARCH_LIMIT {
            let index = self.methods(class).rev().map(entry).collect();
            class.members_mut(self).added().index = Some(index);
        }
        if !(is_builtin && class.class_of_pair() == load::builtins().root) {
            self.add_overrides(class, shortcuts::overridden_by(methods, is_builtin));
        }
    }

    /// Gives the old implementation.
    #[inline]
    pub fn set_implementation(&mut self, method: &'static Method, imp: Imp) -> Option<Imp> {
        self.note_replaced_builtin(method);
        let old = method.imp();
        method.set_imp(imp);
        old
    }

    pub(crate) fn add_protocol_to_class(&mut self, class: Class, protocol: Protocol) -> bool {
        let is_new = !self.conforms(class, protocol);
        if is_new {
            class.members_mut(self).added().protocols.push(protocol);
        }
        is_new
    }

    /// Changes the property in place, in whichever class declares it, or else adds it.
    pub(crate) fn set_property(&mut self, class: Class, name: Text, attributes: &[u8]) {
        if let Some((owner, found)) = self.find_property(class, name) {
            return found.set_attributes(owner.members_mut(self).keep().text(attributes));
        }
        let added = class.members_mut(self).added();
        let property = Property::new(added.keep.text(name.bytes()), added.keep.text(attributes));
        added.properties.push(slice::from_ref(added.keep.value(property)));
    }

    /// Gives `copy` its own methods, with the properties and protocols of `original`.
    pub(super) fn copy_members(&mut self, original: Class, copy: Class) {
        let properties = self.properties(original).map(slice::from_ref).collect::<Vec<_>>();
        let protocols = self.adopted_protocols(original).collect::<Vec<_>>();
        let duplicate =
            |method: &Method| Method::new(method.selector().name(), method.types, method.code());
        let methods = self.methods(original).map(duplicate).collect::<Vec<_>>();
        let added = copy.members_mut(self).added();
        added.properties.extend(properties.iter().rev());
        added.protocols.extend(protocols.iter().rev());
        let group = MethodGroup { category: None, methods: added.keep.value(methods).as_slice() };
        self.add_method_group(copy, group, false);
    }

    fn log_replaced_methods(&self, class: Class, methods: &[Method], category: Text) {
        if !Switch::PrintReplacedMethods.is_on() {
            return;
        }
        for new in methods.iter().filter(|method| method.selector() != sel!(c"load")) {
            if let Some(old) = self.own_method(class, new.selector()) {
                let (sign, selector, was, now) =
                    (class.sign(), new.selector(), old.code(), new.code());
                inform!(
                    "REPLACED: {sign}[{class} {selector}]  by category {category}  (IMP was {was:p}, now {now:p})"
                );
            }
        }
    }
}
