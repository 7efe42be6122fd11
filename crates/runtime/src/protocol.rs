//! Protocols.
//!
//! Each image has its own copy of those it uses. The first copy of a name is the protocol: the
//! loader points every reference and list at it, so that protocols compare by address.

use std::mem::offset_of;
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::Relaxed;

use abi::metadata::{self, Link, List, Method, Property, ProtocolList};
use abi::{Sel, Text};

use crate::list::{self, Keep};
use crate::registry::Registry;
use crate::{Id, inform, load, selector};

const UNDER_CONSTRUCTION: u32 = 1 << 27;
const SELECTORS_ARE_UNIQUE: u32 = 1 << 30;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Protocol(&'static metadata::Protocol);

impl PartialEq for Protocol {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

/// One of a protocol's four method lists.
#[derive(Clone, Copy)]
pub struct Part {
    pub is_required: bool,
    pub is_instance: bool,
}

impl Part {
    fn index(self) -> usize {
        usize::from(!self.is_required) * 2 + usize::from(!self.is_instance)
    }
}

pub(crate) fn in_list(list: &ProtocolList) -> impl Iterator<Item = Protocol> + use<> {
    list.get().iter().filter_map(Link::get).map(Protocol)
}

impl Protocol {
    pub const fn new(metadata: &'static metadata::Protocol) -> Self {
        Self(metadata)
    }

    pub fn name(self) -> Text {
        self.0.name
    }

    pub fn as_object(self) -> Id {
        // SAFETY: the loader gives each protocol an isa.
        unsafe { Id::new(NonNull::from_ref(self.0).cast()) }
    }

    pub fn adopted(self) -> impl Iterator<Item = Self> {
        in_list(&self.0.protocols)
    }

    #[inline(always)]
    pub fn conforms_to(self, other: Self) -> bool {
        self == other || self.adopts(other)
    }

    fn adopts(self, other: Self) -> bool {
        self.adopted().any(|adopted| adopted.conforms_to(other))
    }

    pub fn methods(self, part: Part, _: &Registry) -> &'static [Method] {
        if self.0.flags.load(Relaxed) & SELECTORS_ARE_UNIQUE == 0 {
            self.0.flags.fetch_or(SELECTORS_ARE_UNIQUE, Relaxed);
            // SAFETY: the lists are reached only through this function, under the lock.
            self.0
                .methods
                .iter()
                .for_each(|list| unsafe { selector::make_methods_unique(list.get()) });
        }
        self.0.methods[part.index()].get()
    }

    /// The first answer that `ask` gives for this protocol or one that it adopts.
    fn search<T>(self, ask: &impl Fn(Self) -> Option<T>) -> Option<T> {
        ask(self).or_else(|| self.adopted().find_map(|adopted| adopted.search(ask)))
    }

    pub fn find_method(
        self,
        selector: Sel,
        part: Part,
        registry: &Registry,
    ) -> Option<&'static Method> {
        self.search(&|protocol| {
            protocol.methods(part, registry).iter().find(|method| method.selector() == selector)
        })
    }

    /// A method's encoding with the class names and block signatures in it.
    pub fn extended_types(self, selector: Sel, part: Part, registry: &Registry) -> Option<Text> {
        self.search(&|protocol| {
            protocol.has_field_at(offset_of!(metadata::Protocol, extended_types)).then_some(())?;
            let methods = protocol.methods(part, registry);
            let position = methods.iter().position(|method| method.selector() == selector)?;
            let earlier_lists = &protocol.0.methods[..part.index()];
            let before: usize = earlier_lists.iter().map(|list| list.get().len()).sum();
            let first = ptr::from_ref(protocol.0.extended_types.get()?);
            // SAFETY: the array has an entry for each method.
            Some(unsafe { first.add(before + position).read() })
        })
    }

    /// Older compilers end a protocol before its extended types, or before its class properties.
    fn has_field_at(self, offset: usize) -> bool {
        offset < self.0.size as usize
    }

    fn property_list(self, is_instance: bool) -> &'static List<Property> {
        if is_instance { &self.0.instance_properties } else { &self.0.class_properties }
    }

    /// Metadata has no list for optional properties.
    pub fn properties(self, part: Part) -> &'static [Property] {
        let has_list =
            part.is_instance || self.has_field_at(offset_of!(metadata::Protocol, class_properties));
        if part.is_required && has_list { self.property_list(part.is_instance).get() } else { &[] }
    }

    pub fn find_property(self, name: Text, part: Part) -> Option<&'static Property> {
        self.search(&|protocol| protocol.properties(part).iter().find(|found| found.name == name))
    }

    fn is_under_construction(self) -> bool {
        self.0.flags.load(Relaxed) & UNDER_CONSTRUCTION != 0
    }
}

/// Finding and loading.
impl Registry {
    pub fn protocol_named(&self, name: &[u8]) -> Option<Protocol> {
        self.protocols.get(name).copied()
    }

    pub(crate) fn add_protocol(&mut self, protocol: Protocol) {
        protocol.0.isa.set(Some(load::builtins().protocol.metadata()));
        self.protocols.entry(protocol.name().bytes()).or_insert(protocol);
    }

    pub(crate) fn unify_protocols(&self, references: &[Link<metadata::Protocol>]) {
        for reference in references {
            if let Some(first) =
                reference.get().and_then(|copy| self.protocol_named(copy.name.bytes()))
            {
                reference.set(Some(first.0));
            }
        }
    }
}

/// Making protocols at run time. They are never freed.
impl Registry {
    pub(crate) fn allocate_protocol(&mut self, name: Text) -> Option<Protocol> {
        if self.protocol_named(name.bytes()).is_some() {
            return None;
        }
        let memory = self.protocol_memory();
        let name = memory.text(name.bytes());
        let protocol = memory.value(metadata::Protocol::new(name));
        protocol.isa.set(Some(load::builtins().protocol.metadata()));
        protocol.flags.store(UNDER_CONSTRUCTION | SELECTORS_ARE_UNIQUE, Relaxed);
        Some(Protocol(protocol))
    }

    pub(crate) fn register_protocol(&mut self, protocol: Protocol) {
        if !protocol.is_under_construction() {
            return inform!(
                "objc_registerProtocol: protocol '{}' was already registered!",
                protocol.name()
            );
        }
        protocol.0.flags.fetch_and(!UNDER_CONSTRUCTION, Relaxed);
        self.add_protocol(protocol);
    }

    pub(crate) fn add_adopted_protocol(&mut self, protocol: Protocol, adopted: Protocol) {
        if !is_open(protocol, "protocol_addProtocol: modified protocol") {
            return;
        }
        if adopted.is_under_construction() {
            let name = adopted.name();
            return inform!(
                "protocol_addProtocol: added protocol '{name}' is still under construction!"
            );
        }
        // SAFETY: a protocol under construction has only lists made here.
        unsafe { list::append(&protocol.0.protocols, Link::to(adopted.0)) }
    }

    pub(crate) fn add_protocol_method(
        &mut self,
        protocol: Protocol,
        name: Sel,
        types: &[u8],
        part: Part,
    ) {
        if is_open(protocol, "protocol_addMethodDescription: protocol") {
            let method =
                Method::new(name.name(), Some(self.protocol_memory().text(types)), ptr::null());
            // SAFETY: as above.
            unsafe { list::append(&protocol.0.methods[part.index()], method) }
        }
    }

    pub(crate) fn add_protocol_property(
        &mut self,
        protocol: Protocol,
        name: Text,
        attributes: &[u8],
        part: Part,
    ) {
        if is_open(protocol, "protocol_addProperty: protocol") && part.is_required {
            let memory = self.protocol_memory();
            let property = Property::new(memory.text(name.bytes()), memory.text(attributes));
            // SAFETY: as above.
            unsafe { list::append(protocol.property_list(part.is_instance), property) }
        }
    }

    fn protocol_memory(&mut self) -> &mut Keep {
        self.protocol_memory.get_or_insert_default()
    }
}

fn is_open(protocol: Protocol, complaint: &str) -> bool {
    let is_open = protocol.is_under_construction();
    if !is_open {
        inform!("{complaint} '{}' is not under construction!", protocol.name());
    }
    is_open
}
