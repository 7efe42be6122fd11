//! The types of ivars, from DWARF. Type encodings would lose typedefs, packing and bit-fields' types.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gimli::{AttributeValue, DwAt, DwTag, EndianSlice, LittleEndian, UnitOffset, constants as dw};
use object::{Object, ObjectSection};

use crate::types::{Kind, Member, Record, Type};

/// Types nested more deeply than this are refused.
const MAX_DEPTH: usize = 256;

type Slice<'a> = EndianSlice<'a, LittleEndian>;

/// A debugging information entry, with its place in the tree.
struct Node<'a> {
    entry: gimli::DebuggingInformationEntry<Slice<'a>>,
    parent: Option<UnitOffset>,
    children: Vec<UnitOffset>,
}

impl Node<'_> {
    fn tag(&self) -> DwTag {
        self.entry.tag()
    }

    fn has(&self, attribute: DwAt) -> bool {
        self.entry.attr(attribute).is_some()
    }

    fn number(&self, attribute: DwAt) -> Option<usize> {
        Some(self.entry.attr(attribute)?.udata_value()? as usize)
    }

    fn name(&self) -> String {
        match self.entry.attr_value(dw::DW_AT_name) {
            Some(AttributeValue::String(name)) => name.to_string_lossy().into(),
            _ => String::new(),
        }
    }

    /// The type that it has, or is made from. `void` has no entry.
    fn inner(&self) -> Option<UnitOffset> {
        match self.entry.attr_value(dw::DW_AT_type)? {
            AttributeValue::UnitRef(offset) => Some(offset),
            _ => None,
        }
    }
}

pub struct DebugInfo<'a> {
    nodes: HashMap<UnitOffset, Arc<Node<'a>>>,
    classes: HashMap<String, UnitOffset>,
    word: usize,
    /// By entry, and by whether it lies behind a pointer.
    types: HashMap<(UnitOffset, bool), Arc<Type>>,
    depth: usize,
}

impl<'a> DebugInfo<'a> {
    pub fn new(file: &object::File<'a>) -> Result<Self> {
        let section = |name| file.section_by_name(name).map_or(Ok(&[][..]), |found| found.data());
        let units = gimli::DebugInfo::new(section(".debug_info")?, LittleEndian);
        let abbreviations = gimli::DebugAbbrev::new(section(".debug_abbrev")?, LittleEndian);

        let (mut nodes, mut classes) = (HashMap::<_, Node>::new(), HashMap::new());
        if let Some(unit) = units.units().next()? {
            let abbreviations = unit.abbreviations(&abbreviations)?;
            let mut entries = unit.entries(&abbreviations);
            // The entries that hold the current one. Those inside functions are of no use.
            let mut path = Vec::new();
            while let Some(entry) = entries.next_dfs()? {
                path.truncate(entry.depth() as usize);
                if path.len() < entry.depth() as usize || entry.tag() == dw::DW_TAG_subprogram {
                    continue;
                }
                let (offset, parent) = (entry.offset(), path.last().copied());
                if let Some(parent) = parent.and_then(|parent| nodes.get_mut(&parent)) {
                    parent.children.push(offset);
                }
                let node = Node { entry: entry.clone(), parent, children: Vec::new() };
                if node.has(dw::DW_AT_APPLE_runtime_class) && !node.has(dw::DW_AT_declaration) {
                    classes.insert(node.name(), offset);
                }
                nodes.insert(offset, node);
                path.push(offset);
            }
        }
        let nodes = nodes.into_iter().map(|(offset, node)| (offset, Arc::new(node))).collect();
        let word = if file.is_64() { 8 } else { 4 };
        Ok(Self { nodes, classes, word, types: HashMap::new(), depth: 0 })
    }

    /// A class's own named ivars, in order.
    pub fn ivars(&mut self, class: &str) -> Result<Vec<Member>> {
        let node =
            self.classes.get(class).with_context(|| format!("it does not describe {class}"))?;
        self.members(&self.nodes[node].clone())
    }

    fn children(&self, node: &Node) -> Vec<Arc<Node<'a>>> {
        node.children.iter().map(|child| self.nodes[child].clone()).collect()
    }

    fn members(&mut self, record: &Node) -> Result<Vec<Member>> {
        let mut nodes = self.children(record);
        nodes.retain(|node| node.tag() == dw::DW_TAG_member && !node.has(dw::DW_AT_declaration));
        let members = nodes.iter().map(|node| {
            let byte = node.number(dw::DW_AT_data_member_location).unwrap_or(0);
            Ok(Member {
                name: node.name(),
                value: self.value(node.inner(), false)?,
                first_bit: node.number(dw::DW_AT_data_bit_offset).unwrap_or(byte * 8),
                bit_width: node.number(dw::DW_AT_bit_size),
            })
        });
        members.collect()
    }

    fn value(&mut self, offset: Option<UnitOffset>, is_pointee: bool) -> Result<Arc<Type>> {
        let Some(offset) = offset else { return Ok(Type::new("void", 0, Kind::Scalar)) };
        if let Some(known) = self.types.get(&(offset, is_pointee)) {
            return Ok(known.clone());
        }
        let node =
            self.nodes.get(&offset).context("an ivar's type is local to a function")?.clone();
        ensure!(self.depth < MAX_DEPTH, "a type is nested more than {MAX_DEPTH} deep");
        self.depth += 1;
        let value = self.convert(&node, is_pointee)?;
        self.depth -= 1;
        self.types.insert((offset, is_pointee), value.clone());
        Ok(value)
    }

    fn convert(&mut self, node: &Node, is_pointee: bool) -> Result<Arc<Type>> {
        let (name, size) = (self.full_name(node), node.number(dw::DW_AT_byte_size));
        let is_pointer = matches!(
            node.tag(),
            dw::DW_TAG_pointer_type | dw::DW_TAG_reference_type | dw::DW_TAG_rvalue_reference_type
        );
        let inner = self.value(node.inner(), is_pointee || is_pointer)?;
        let qualified =
            |qualifier| Type::new("", inner.size, Kind::Qualified(qualifier, inner.clone()));
        Ok(match node.tag() {
            dw::DW_TAG_base_type if name == "complex" => {
                Type::new("_Complex", size.unwrap_or(0), Kind::Opaque)
            }
            dw::DW_TAG_base_type => Type::new(name, size.unwrap_or(0), Kind::Scalar),
            // `id`, `Class` and `SEL` are each declared by clang and then by a header.
            dw::DW_TAG_typedef if inner.name == name && matches!(inner.kind, Kind::Typedef(_)) => {
                inner
            }
            dw::DW_TAG_typedef => Type::new(name, inner.size, Kind::Typedef(inner)),
            dw::DW_TAG_enumeration_type => {
                Type::new(name, size.unwrap_or(inner.size), Kind::Enum(inner))
            }
            dw::DW_TAG_const_type => qualified("const"),
            dw::DW_TAG_volatile_type => qualified("volatile"),
            dw::DW_TAG_atomic_type if (1..2 * self.word).contains(&inner.size) => {
                Type::new("", inner.size.next_power_of_two(), Kind::Qualified("_Atomic", inner))
            }
            dw::DW_TAG_atomic_type => qualified("_Atomic"),
            dw::DW_TAG_restrict_type => inner,
            dw::DW_TAG_pointer_type => match block_function(&inner) {
                Some(function) => Type::new("", self.word, Kind::Pointer("^", function)),
                None => Type::new("", self.word, Kind::Pointer("*", inner)),
            },
            _ if is_pointer => Type::new("", self.word, Kind::Pointer("&", inner)),
            dw::DW_TAG_array_type => self.array(node, inner),
            dw::DW_TAG_subroutine_type => self.function(node, inner)?,
            dw::DW_TAG_structure_type | dw::DW_TAG_class_type | dw::DW_TAG_union_type => {
                self.record(node, name, is_pointee)?
            }
            dw::DW_TAG_ptr_to_member_type => {
                let words = if matches!(inner.kind, Kind::Function { .. }) { 2 } else { 1 };
                Type::new("pointer to member", words * self.word, Kind::Opaque)
            }
            _ => Type::new(name, size.unwrap_or(self.word), Kind::Opaque),
        })
    }

    fn array(&self, node: &Node, element: Arc<Type>) -> Arc<Type> {
        let array = self.children(node).iter().rfold(element, |element, dimension| {
            let count = dimension.number(dw::DW_AT_count).unwrap_or(0);
            Type::new("", element.size.saturating_mul(count), Kind::Array(count, element))
        });
        if !node.has(dw::DW_AT_GNU_vector) {
            return array;
        }
        let size = node.number(dw::DW_AT_byte_size).unwrap_or(array.size);
        Type::new(format!("vector<{}>", array.declare("")), size, Kind::Opaque)
    }

    fn function(&mut self, node: &Node, result: Arc<Type>) -> Result<Arc<Type>> {
        let (parameters, ellipsis): (Vec<_>, Vec<_>) = self
            .children(node)
            .into_iter()
            .partition(|child| child.tag() == dw::DW_TAG_formal_parameter);
        let parameters = parameters.iter().map(|parameter| self.value(parameter.inner(), true));
        let (parameters, is_variadic) = (parameters.collect::<Result<_>>()?, !ellipsis.is_empty());
        Ok(Type::new("", 0, Kind::Function { result, parameters, is_variadic }))
    }

    fn record(&mut self, node: &Node, name: String, is_pointee: bool) -> Result<Arc<Type>> {
        let size = node.number(dw::DW_AT_byte_size).unwrap_or(0);
        if node.has(dw::DW_AT_APPLE_runtime_class) {
            return Ok(Type::new(name, size, Kind::Object));
        }
        // A class, a template, or a struct with a base or a table of virtual functions is not C.
        let is_cxx = node.tag() == dw::DW_TAG_class_type
            || name.contains([':', '<'])
            || node.has(dw::DW_AT_containing_type)
            || self.children(node).iter().any(|child| child.tag() == dw::DW_TAG_inheritance);
        if is_cxx {
            return Ok(Type::new(
                if name.is_empty() { "class {…}".into() } else { name },
                size,
                Kind::Opaque,
            ));
        }
        let is_named_pointee = is_pointee && !name.is_empty();
        let members = (!is_named_pointee).then(|| self.members(node)).transpose()?;
        Ok(Type::new(
            name,
            size,
            Kind::Record(Record::new(node.tag() == dw::DW_TAG_union_type, members)),
        ))
    }

    /// With the C++ namespaces and classes around it, but for inline namespaces.
    fn full_name(&self, node: &Node) -> String {
        let mut name = node.name();
        let mut scope = node.parent.filter(|_| !name.is_empty());
        while let Some(outer) = scope.map(|offset| &self.nodes[&offset]) {
            let is_silent = outer.parent.is_none()
                || outer.has(dw::DW_AT_export_symbols)
                || outer.has(dw::DW_AT_APPLE_runtime_class);
            if !is_silent && outer.has(dw::DW_AT_name) {
                name = format!("{}::{name}", outer.name());
            }
            scope = outer.parent;
        }
        name
    }
}

/// clang describes a block as a pointer to its literal, whose function has the block's type.
fn block_function(literal: &Type) -> Option<Arc<Type>> {
    let Kind::Record(Record { members: Some(members), .. }) = &literal.kind else { return None };
    let function = members.get(3).filter(|member| member.name == "__FuncPtr")?;
    let Kind::Pointer(_, function) = &function.value.kind else { return None };
    Some(function.clone())
}
