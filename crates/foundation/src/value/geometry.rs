//! Points, sizes and rectangles: their text and their boxes. The arithmetic is inline in the headers.

use std::fmt;

use super::NSValue;
use super::digits::General;
use crate::prelude::*;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct CGPoint {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct CGSize {
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct CGRect {
    pub origin: CGPoint,
    pub size: CGSize,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct NSEdgeInsets {
    pub top: f64,
    pub left: f64,
    pub bottom: f64,
    pub right: f64,
}

/// Gives each struct its encoding, and its text: these parts, in braces.
macro_rules! structs {
    ($($type:ident = $encoding:literal, |$value:ident| $parts:expr;)*) => {$(
        bridge::plain_values!($type => $encoding);

        impl $type {
            pub const TYPE: &str = $encoding;
        }

        impl fmt::Display for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                let $value = self;
                write!(formatter, "{{{}}}", $parts.join(", "))
            }
        }
    )*};
}

structs! {
    CGPoint = "{CGPoint=dd}", |point| [point.x, point.y].map(exact);
    CGSize = "{CGSize=dd}", |size| [size.width, size.height].map(exact);
    CGRect = "{CGRect={CGPoint=dd}{CGSize=dd}}", |rect| [rect.origin.to_string(), rect.size.to_string()];
    NSEdgeInsets = "{NSEdgeInsets=dddd}", |insets| [insets.top, insets.left, insets.bottom, insets.right].map(exact);
}

fn exact(value: f64) -> String {
    General(value, 17).to_string()
}

/// The first numbers in the text; zero stands for one that is missing.
fn numbers<const COUNT: usize>(text: Option<&NSString>) -> [f64; COUNT] {
    let text = text.map(NSString::to_string).unwrap_or_default();
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c));
    let mut numbers = words.filter_map(|word| word.parse().ok());
    std::array::from_fn(|_| numbers.next().unwrap_or_default())
}

#[export("NSStringFromPoint")]
fn string_from_point(point: CGPoint) -> Owned<NSString> {
    ns_format!("{point}")
}

#[export("NSStringFromSize")]
fn string_from_size(size: CGSize) -> Owned<NSString> {
    ns_format!("{size}")
}

#[export("NSStringFromRect")]
fn string_from_rect(rect: CGRect) -> Owned<NSString> {
    ns_format!("{rect}")
}

#[export("NSPointFromString")]
pub fn point_from_string(text: Option<&NSString>) -> CGPoint {
    let [x, y] = numbers(text);
    CGPoint { x, y }
}

#[export("NSSizeFromString")]
pub fn size_from_string(text: Option<&NSString>) -> CGSize {
    let [width, height] = numbers(text);
    CGSize { width, height }
}

#[export("NSRectFromString")]
pub fn rect_from_string(text: Option<&NSString>) -> CGRect {
    let [x, y, width, height] = numbers(text);
    CGRect { origin: CGPoint { x, y }, size: CGSize { width, height } }
}

#[methods]
impl NSValue {
    #[sel("+valueWithPoint:")]
    #[sel("+valueWithCGPoint:")]
    pub fn with_point(point: CGPoint) -> Owned<Self> {
        Self::wrap(point, CGPoint::TYPE)
    }

    #[sel("+valueWithSize:")]
    #[sel("+valueWithCGSize:")]
    pub fn with_size(size: CGSize) -> Owned<Self> {
        Self::wrap(size, CGSize::TYPE)
    }

    #[sel("+valueWithRect:")]
    #[sel("+valueWithCGRect:")]
    pub fn with_rect(rect: CGRect) -> Owned<Self> {
        Self::wrap(rect, CGRect::TYPE)
    }

    #[sel("+valueWithEdgeInsets:")]
    pub fn with_edge_insets(insets: NSEdgeInsets) -> Owned<Self> {
        Self::wrap(insets, NSEdgeInsets::TYPE)
    }

    #[sel("pointValue")]
    #[sel("CGPointValue")]
    pub fn point_value(&self) -> CGPoint {
        self.unwrap()
    }

    #[sel("sizeValue")]
    #[sel("CGSizeValue")]
    pub fn size_value(&self) -> CGSize {
        self.unwrap()
    }

    #[sel("rectValue")]
    #[sel("CGRectValue")]
    pub fn rect_value(&self) -> CGRect {
        self.unwrap()
    }

    #[sel("edgeInsetsValue")]
    pub fn edge_insets_value(&self) -> NSEdgeInsets {
        self.unwrap()
    }
}
