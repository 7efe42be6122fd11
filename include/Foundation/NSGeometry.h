// Foundation's names for points, sizes and rectangles. Here a rectangle with a negative size is empty.

#pragma once

#include <CoreGraphics/CGGeometry.h>
#import <Foundation/NSValue.h>

NS_ASSUME_NONNULL_BEGIN

typedef CGPoint NSPoint, *NSPointPointer, *NSPointArray;
typedef CGSize NSSize, *NSSizePointer, *NSSizeArray;
typedef CGRect NSRect, *NSRectPointer, *NSRectArray;

typedef struct __attribute__((objc_boxable)) NSEdgeInsets {
    CGFloat top;
    CGFloat left;
    CGFloat bottom;
    CGFloat right;
} NSEdgeInsets;

static const NSPoint NSZeroPoint = {0, 0};
static const NSSize NSZeroSize = {0, 0};
static const NSRect NSZeroRect = {{0, 0}, {0, 0}};
static const NSEdgeInsets NSEdgeInsetsZero = {0, 0, 0, 0};

NS_INLINE NSPoint NSMakePoint(CGFloat x, CGFloat y) {
    return CGPointMake(x, y);
}

NS_INLINE NSSize NSMakeSize(CGFloat width, CGFloat height) {
    return CGSizeMake(width, height);
}

NS_INLINE NSRect NSMakeRect(CGFloat x, CGFloat y, CGFloat width, CGFloat height) {
    return CGRectMake(x, y, width, height);
}

NS_INLINE NSEdgeInsets NSEdgeInsetsMake(CGFloat top, CGFloat left, CGFloat bottom, CGFloat right) {
    NSEdgeInsets insets = {top, left, bottom, right};
    return insets;
}

NS_INLINE NSPoint NSPointFromCGPoint(CGPoint point) {
    return point;
}

NS_INLINE CGPoint NSPointToCGPoint(NSPoint point) {
    return point;
}

NS_INLINE NSSize NSSizeFromCGSize(CGSize size) {
    return size;
}

NS_INLINE CGSize NSSizeToCGSize(NSSize size) {
    return size;
}

NS_INLINE NSRect NSRectFromCGRect(CGRect rect) {
    return rect;
}

NS_INLINE CGRect NSRectToCGRect(NSRect rect) {
    return rect;
}

NS_INLINE CGFloat NSWidth(NSRect rect) {
    return rect.size.width;
}

NS_INLINE CGFloat NSMinX(NSRect rect) {
    return rect.origin.x;
}

NS_INLINE CGFloat NSMidX(NSRect rect) {
    return CGRectGetMidX(rect);
}

NS_INLINE CGFloat NSMaxX(NSRect rect) {
    return rect.origin.x + rect.size.width;
}

NS_INLINE CGFloat NSHeight(NSRect rect) {
    return rect.size.height;
}

NS_INLINE CGFloat NSMinY(NSRect rect) {
    return rect.origin.y;
}

NS_INLINE CGFloat NSMidY(NSRect rect) {
    return CGRectGetMidY(rect);
}

NS_INLINE CGFloat NSMaxY(NSRect rect) {
    return rect.origin.y + rect.size.height;
}

NS_INLINE BOOL NSEqualPoints(NSPoint first, NSPoint second) {
    return CGPointEqualToPoint(first, second);
}

NS_INLINE BOOL NSEqualSizes(NSSize first, NSSize second) {
    return CGSizeEqualToSize(first, second);
}

NS_INLINE BOOL NSEqualRects(NSRect first, NSRect second) {
    return NSEqualPoints(first.origin, second.origin) && NSEqualSizes(first.size, second.size);
}

NS_INLINE BOOL NSEdgeInsetsEqual(NSEdgeInsets first, NSEdgeInsets second) {
    return first.top == second.top && first.left == second.left && first.bottom == second.bottom &&
           first.right == second.right;
}

NS_INLINE BOOL NSIsEmptyRect(NSRect rect) {
    return !(rect.size.width > 0 && rect.size.height > 0);
}

NS_INLINE NSRect NSOffsetRect(NSRect rect, CGFloat dx, CGFloat dy) {
    return NSMakeRect(NSMinX(rect) + dx, NSMinY(rect) + dy, NSWidth(rect), NSHeight(rect));
}

NS_INLINE NSRect NSInsetRect(NSRect rect, CGFloat dx, CGFloat dy) {
    return NSMakeRect(NSMinX(rect) + dx, NSMinY(rect) + dy, NSWidth(rect) - 2 * dx, NSHeight(rect) - 2 * dy);
}

NS_INLINE NSRect NSIntegralRect(NSRect rect) {
    return NSIsEmptyRect(rect) ? NSZeroRect : CGRectIntegral(rect);
}

NS_INLINE NSRect NSUnionRect(NSRect first, NSRect second) {
    if (NSIsEmptyRect(first)) {
        return NSIsEmptyRect(second) ? NSZeroRect : second;
    }
    return NSIsEmptyRect(second) ? first : CGRectUnion(first, second);
}

NS_INLINE BOOL NSIntersectsRect(NSRect first, NSRect second) {
    return !NSIsEmptyRect(first) && !NSIsEmptyRect(second) && CGRectIntersectsRect(first, second);
}

NS_INLINE NSRect NSIntersectionRect(NSRect first, NSRect second) {
    return NSIntersectsRect(first, second) ? CGRectIntersection(first, second) : NSZeroRect;
}

NS_INLINE BOOL NSPointInRect(NSPoint point, NSRect rect) {
    return !NSIsEmptyRect(rect) && CGRectContainsPoint(rect, point);
}

NS_INLINE BOOL NSContainsRect(NSRect outer, NSRect inner) {
    return !NSIsEmptyRect(outer) && !NSIsEmptyRect(inner) && CGRectContainsRect(outer, inner);
}

FOUNDATION_EXPORT NSString *NSStringFromPoint(NSPoint point);
FOUNDATION_EXPORT NSPoint NSPointFromString(NSString *text);
FOUNDATION_EXPORT NSString *NSStringFromSize(NSSize size);
FOUNDATION_EXPORT NSSize NSSizeFromString(NSString *text);
FOUNDATION_EXPORT NSString *NSStringFromRect(NSRect rect);
FOUNDATION_EXPORT NSRect NSRectFromString(NSString *text);

// UIKit's names for the same.
#define NSStringFromCGPoint NSStringFromPoint
#define CGPointFromString NSPointFromString
#define NSStringFromCGSize NSStringFromSize
#define CGSizeFromString NSSizeFromString
#define NSStringFromCGRect NSStringFromRect
#define CGRectFromString NSRectFromString

@interface NSValue (NSValueGeometryExtensions)

+ (NSValue *)valueWithPoint:(NSPoint)value;
@property (readonly) NSPoint pointValue;
+ (NSValue *)valueWithSize:(NSSize)value;
@property (readonly) NSSize sizeValue;
+ (NSValue *)valueWithRect:(NSRect)value;
@property (readonly) NSRect rectValue;
+ (NSValue *)valueWithEdgeInsets:(NSEdgeInsets)value;
@property (readonly) NSEdgeInsets edgeInsetsValue;
+ (NSValue *)valueWithCGPoint:(CGPoint)value;
@property (readonly) CGPoint CGPointValue;
+ (NSValue *)valueWithCGSize:(CGSize)value;
@property (readonly) CGSize CGSizeValue;
+ (NSValue *)valueWithCGRect:(CGRect)value;
@property (readonly) CGRect CGRectValue;

@end

NS_ASSUME_NONNULL_END
