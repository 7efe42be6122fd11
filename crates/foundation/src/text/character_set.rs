//! NSCharacterSet and NSMutableCharacterSet.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};

use super::members::{END, Members};
use crate::prelude::*;
use crate::value::NSData;

const PLANE: u32 = 1 << 16;
const PLANE_BYTES: usize = 1 << 13;

#[class(extends = Object)]
pub struct NSCharacterSet;

#[class(extends = NSCharacterSet)]
pub struct NSMutableCharacterSet;

#[derive(Default)]
pub struct State {
    /// Readers and copies share them, so a change never disturbs either.
    members: Shared<Arc<Members>>,
    is_frozen: bool,
}

#[class(extends = NSMutableCharacterSet, name = "__NSCFCharacterSet", state = State)]
pub struct ConcreteSet;

fn points_of(string: &NSString) -> Members {
    string.contents().chars().points_from(0).map(|(point, _)| point).collect()
}

#[inline(always)]
fn points_in(range: NSRange) -> Range<u32> {
    let points = range.within(END as usize).unwrap_or_else(|| {
        raise!(
            NSInvalidArgumentException,
            "*** NSCharacterSet: Range {range} is outside of valid Unicode range"
        )
    });
    points.start as u32..points.end as u32
}

/// `Arc::make_mut`, with no atomic instruction.
#[inline(always)]
fn unshared(members: &mut Arc<Members>) -> &mut Members {
    if Arc::strong_count(members) > 1 {
        return Arc::make_mut(members);
    }
    fence(Ordering::Acquire);
    // SAFETY: this is the only reference, as none is ever weak.
    unsafe { &mut *Arc::as_ptr(members).cast_mut() }
}

impl NSCharacterSet {
    pub fn from_members(members: Members) -> Owned<Self> {
        Self::make(Self::CLASS, members.into())
    }

    fn make(class: Class, members: Arc<Members>) -> Owned<Self> {
        let is_frozen = !class.is_subclass_of(NSMutableCharacterSet::CLASS);
        ConcreteSet::create(State { members: Shared::new(members), is_frozen }).into_type()
    }

    #[inline(never)]
    pub(super) fn as_kind_of(&self, class: Class) -> Owned<Self> {
        Self::make(class, self.members())
    }

    /// The members, if it is one of our immutable sets.
    #[inline(always)]
    pub fn frozen_members(&self) -> Option<&Members> {
        let state = self.direct::<ConcreteSet>()?.state();
        // SAFETY: a frozen set keeps the same members for as long as it lives.
        state.is_frozen.then(|| unsafe { &*state.members.peek(Arc::as_ptr) })
    }

    /// Lends [`Self::members`]. Those of an immutable set need no reference.
    #[inline(always)]
    pub fn with_members<R>(&self, look: impl FnOnce(&Members) -> R) -> R {
        let shared;
        look(match self.frozen_members() {
            Some(members) => members,
            None => {
                shared = self.members();
                &shared
            }
        })
    }

    /// The members as they are now.
    #[inline]
    pub fn members(&self) -> Arc<Members> {
        match self.direct::<ConcreteSet>().or_else(|| self.downcast()) {
            Some(set) => set.state().members.peek(Arc::clone),
            None => {
                let planes =
                    (0..=16).filter(|&plane| plane == 0 || self.has_member_in_plane(plane));
                let points = planes.flat_map(|plane| points_of_plane(plane.into()));
                Arc::new(points.filter(|&point| self.has_long_character(point)).collect())
            }
        }
    }
}

fn points_of_plane(plane: u32) -> Range<u32> {
    plane * PLANE..(plane + 1) * PLANE
}

#[methods(adopts(NSCopying, NSMutableCopying))]
impl NSCharacterSet {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, zone: Zone) -> Owned<Self> {
        if class == Self::CLASS || class == NSMutableCharacterSet::CLASS {
            Self::make(class, Arc::default())
        } else {
            Self::super_alloc_with_zone(class, zone)
        }
    }

    #[sel("+allocWithZone:", super)]
    fn super_alloc_with_zone(class: Class, zone: Zone) -> Owned<Self>;

    #[sel("+characterSetWithRange:")]
    pub fn with_range(class: Class, range: NSRange) -> Owned<Self> {
        let mut members = Members::default();
        members.set(points_in(range), true);
        Self::make(class, members.into())
    }

    #[sel("+characterSetWithCharactersInString:")]
    pub fn with_characters(class: Class, string: &NSString) -> Owned<Self> {
        Self::make(class, points_of(string).into())
    }

    /// The first plane's bits, and then each other plane's number and bits.
    #[sel("+characterSetWithBitmapRepresentation:")]
    pub fn with_bitmap(class: Class, data: &NSData) -> Owned<Self> {
        let bytes = data.as_slice();
        let (first, rest) = bytes.split_at(bytes.len().min(PLANE_BYTES));
        let others = rest.chunks(PLANE_BYTES + 1).map(|chunk| (chunk[0], &chunk[1..]));
        let planes = [(0, first)].into_iter().chain(others).filter(|&(plane, _)| plane <= 16);
        let points = planes.flat_map(|(plane, bits)| {
            let flags = bits.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 != 0));
            points_of_plane(plane.into())
                .zip(flags)
                .filter_map(|(point, is_set)| is_set.then_some(point))
        });
        Self::make(class, Arc::new(points.collect()))
    }

    #[sel("bitmapRepresentation")]
    pub fn bitmap(&self) -> Owned<NSData> {
        let (mut bytes, mut plane) = (vec![0; PLANE_BYTES], 0);
        for point in self.members().within(0..END) {
            if point / PLANE != plane {
                plane = point / PLANE;
                bytes.push(plane as u8);
                bytes.resize(bytes.len() + PLANE_BYTES, 0);
            }
            let index = bytes.len() - PLANE_BYTES + (point % PLANE / 8) as usize;
            bytes[index] |= 1 << (point % 8);
        }
        NSData::from_vec(bytes)
    }

    #[sel("characterIsMember:")]
    pub fn has_character(&self, _: u16) -> bool {
        needs_subclass(self, "characterIsMember:")
    }

    #[sel("longCharacterIsMember:")]
    pub fn has_long_character(&self, point: u32) -> bool {
        point.try_into().is_ok_and(|unit| self.has_character(unit))
    }

    #[sel("hasMemberInPlane:")]
    pub fn has_member_in_plane(&self, plane: u8) -> bool {
        plane == 0
    }

    #[sel("invertedSet")]
    pub fn inverted(&self) -> Owned<Self> {
        Self::from_members(self.with_members(Members::inverted))
    }

    #[sel("isSupersetOfSet:")]
    pub fn is_superset_of(&self, other: &NSCharacterSet) -> bool {
        self.members().includes(&other.members())
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        let other = other.and_then(Object::downcast::<Self>);
        other.is_some_and(|other| self.is_superset_of(other) && other.is_superset_of(self))
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        let members = self.members();
        let ascii = (0..128).filter(|&point| members.contains(point));
        ascii.fold(0, |hash: usize, point| hash.wrapping_mul(31) ^ point as usize)
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        Self::make(Self::CLASS, self.members())
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.as_kind_of(NSMutableCharacterSet::CLASS)
    }
}

#[methods("__NSCFCharacterSet")]
impl ConcreteSet {
    #[sel("characterIsMember:")]
    fn has_character(&self, unit: u16) -> bool {
        self.state().members.peek(|members| members.contains(unit.into()))
    }

    #[sel("longCharacterIsMember:")]
    fn has_long_character(&self, point: u32) -> bool {
        self.state().members.peek(|members| members.contains(point))
    }

    #[sel("hasMemberInPlane:")]
    fn has_member_in_plane(&self, plane: u8) -> bool {
        self.members().within(points_of_plane(plane.into())).next().is_some()
    }
}

impl NSMutableCharacterSet {
    #[inline(always)]
    fn edit(&self, selector: &str, change: impl FnOnce(&mut Members)) {
        let set = self.direct::<ConcreteSet>().or_else(|| self.downcast());
        let set = set.unwrap_or_else(|| needs_subclass(self, selector));
        if set.state().is_frozen {
            raise!(
                NSInvalidArgumentException,
                "Attempt to mutate immutable object with {selector}"
            );
        }
        change(unshared(&mut set.state().members.write()));
    }

    fn set_characters(&self, selector: &str, string: &NSString, are_members: bool) {
        let contents = string.contents();
        self.edit(selector, |members| {
            for (point, _) in contents.chars().points_from(0) {
                members.set(point..point + 1, are_members);
            }
        });
    }
}

#[methods]
impl NSMutableCharacterSet {
    #[sel("addCharactersInRange:")]
    pub fn add_range(&self, range: NSRange) {
        self.edit("addCharactersInRange:", |members| members.set(points_in(range), true));
    }

    #[sel("removeCharactersInRange:")]
    pub fn remove_range(&self, range: NSRange) {
        self.edit("removeCharactersInRange:", |members| members.set(points_in(range), false));
    }

    #[sel("addCharactersInString:")]
    pub fn add_characters(&self, string: &NSString) {
        self.set_characters("addCharactersInString:", string, true);
    }

    #[sel("removeCharactersInString:")]
    pub fn remove_characters(&self, string: &NSString) {
        self.set_characters("removeCharactersInString:", string, false);
    }

    #[sel("formUnionWithCharacterSet:")]
    pub fn form_union(&self, other: &NSCharacterSet) {
        let other = other.members();
        self.edit("formUnionWithCharacterSet:", |members| members.add(&other));
    }

    #[sel("formIntersectionWithCharacterSet:")]
    pub fn form_intersection(&self, other: &NSCharacterSet) {
        let other = other.members();
        self.edit("formIntersectionWithCharacterSet:", |members| {
            *members = members.intersection(&other)
        });
    }

    #[sel("invert")]
    pub fn invert(&self) {
        self.edit("invert", |members| *members = members.inverted());
    }
}
