// Points, sizes and rectangles. A rectangle with a negative width or height extends back from its origin.

#pragma once

#include <CoreGraphics/CGBase.h>
#include <stdint.h>

typedef struct __attribute__((objc_boxable)) CGPoint {
    CGFloat x;
    CGFloat y;
} CGPoint;

typedef struct __attribute__((objc_boxable)) CGSize {
    CGFloat width;
    CGFloat height;
} CGSize;

typedef struct __attribute__((objc_boxable)) CGVector {
    CGFloat dx;
    CGFloat dy;
} CGVector;

typedef struct __attribute__((objc_boxable)) CGRect {
    CGPoint origin;
    CGSize size;
} CGRect;

typedef enum {
    CGRectMinXEdge,
    CGRectMinYEdge,
    CGRectMaxXEdge,
    CGRectMaxYEdge,
} CGRectEdge;

static const CGPoint CGPointZero = {0, 0};
static const CGSize CGSizeZero = {0, 0};
static const CGRect CGRectZero = {{0, 0}, {0, 0}};
/// What two rectangles that do not meet have in common.
static const CGRect CGRectNull = {{__builtin_inf(), __builtin_inf()}, {0, 0}};
static const CGRect CGRectInfinite = {{-CGFLOAT_MAX / 2, -CGFLOAT_MAX / 2}, {CGFLOAT_MAX, CGFLOAT_MAX}};

CG_INLINE CGPoint CGPointMake(CGFloat x, CGFloat y) {
    CGPoint point = {x, y};
    return point;
}

CG_INLINE CGSize CGSizeMake(CGFloat width, CGFloat height) {
    CGSize size = {width, height};
    return size;
}

CG_INLINE CGVector CGVectorMake(CGFloat dx, CGFloat dy) {
    CGVector vector = {dx, dy};
    return vector;
}

CG_INLINE CGRect CGRectMake(CGFloat x, CGFloat y, CGFloat width, CGFloat height) {
    CGRect rect = {{x, y}, {width, height}};
    return rect;
}

CG_INLINE CGFloat CGRectGetWidth(CGRect rect) {
    return __builtin_fabs(rect.size.width);
}

CG_INLINE CGFloat CGRectGetMinX(CGRect rect) {
    return rect.origin.x + (rect.size.width < 0 ? rect.size.width : 0);
}

CG_INLINE CGFloat CGRectGetMidX(CGRect rect) {
    return rect.origin.x + rect.size.width / 2;
}

CG_INLINE CGFloat CGRectGetMaxX(CGRect rect) {
    return rect.origin.x + (rect.size.width < 0 ? 0 : rect.size.width);
}

CG_INLINE CGFloat CGRectGetHeight(CGRect rect) {
    return __builtin_fabs(rect.size.height);
}

CG_INLINE CGFloat CGRectGetMinY(CGRect rect) {
    return rect.origin.y + (rect.size.height < 0 ? rect.size.height : 0);
}

CG_INLINE CGFloat CGRectGetMidY(CGRect rect) {
    return rect.origin.y + rect.size.height / 2;
}

CG_INLINE CGFloat CGRectGetMaxY(CGRect rect) {
    return rect.origin.y + (rect.size.height < 0 ? 0 : rect.size.height);
}

CG_INLINE bool CGRectIsNull(CGRect rect) {
    return rect.origin.x == CGRectNull.origin.x || rect.origin.y == CGRectNull.origin.y;
}

CG_INLINE bool CGRectIsEmpty(CGRect rect) {
    return CGRectIsNull(rect) || rect.size.width == 0 || rect.size.height == 0;
}

CG_INLINE CGRect CGRectStandardize(CGRect rect) {
    if (CGRectIsNull(rect)) {
        return CGRectNull;
    }
    return CGRectMake(CGRectGetMinX(rect), CGRectGetMinY(rect), CGRectGetWidth(rect), CGRectGetHeight(rect));
}

CG_INLINE bool CGPointEqualToPoint(CGPoint first, CGPoint second) {
    return first.x == second.x && first.y == second.y;
}

CG_INLINE bool CGSizeEqualToSize(CGSize first, CGSize second) {
    return first.width == second.width && first.height == second.height;
}

CG_INLINE bool CGRectEqualToRect(CGRect first, CGRect second) {
    first = CGRectStandardize(first);
    second = CGRectStandardize(second);
    return CGPointEqualToPoint(first.origin, second.origin) && CGSizeEqualToSize(first.size, second.size);
}

CG_INLINE bool CGRectIsInfinite(CGRect rect) {
    return CGRectEqualToRect(rect, CGRectInfinite);
}

CG_INLINE CGRect CGRectOffset(CGRect rect, CGFloat dx, CGFloat dy) {
    rect = CGRectStandardize(rect);
    return CGRectMake(rect.origin.x + dx, rect.origin.y + dy, rect.size.width, rect.size.height);
}

CG_INLINE CGRect CGRectInset(CGRect rect, CGFloat dx, CGFloat dy) {
    rect = CGRectOffset(rect, dx, dy);
    rect.size = CGSizeMake(rect.size.width - 2 * dx, rect.size.height - 2 * dy);
    return CGRectIsNull(rect) || rect.size.width < 0 || rect.size.height < 0 ? CGRectNull : rect;
}

CG_INLINE CGRect CGRectIntegral(CGRect rect) {
    CGFloat x = __builtin_floor(CGRectGetMinX(rect));
    CGFloat y = __builtin_floor(CGRectGetMinY(rect));
    CGFloat width = __builtin_ceil(CGRectGetMaxX(rect)) - x;
    CGFloat height = __builtin_ceil(CGRectGetMaxY(rect)) - y;
    return CGRectIsNull(rect) ? CGRectNull : CGRectMake(x, y, width, height);
}

CG_INLINE CGRect CGRectUnion(CGRect first, CGRect second) {
    if (CGRectIsNull(first) || CGRectIsNull(second)) {
        return CGRectIsNull(first) ? second : first;
    }
    CGFloat x = __builtin_fmin(CGRectGetMinX(first), CGRectGetMinX(second));
    CGFloat y = __builtin_fmin(CGRectGetMinY(first), CGRectGetMinY(second));
    CGFloat width = __builtin_fmax(CGRectGetMaxX(first), CGRectGetMaxX(second)) - x;
    CGFloat height = __builtin_fmax(CGRectGetMaxY(first), CGRectGetMaxY(second)) - y;
    return CGRectMake(x, y, width, height);
}

CG_INLINE CGRect CGRectIntersection(CGRect first, CGRect second) {
    CGFloat x = __builtin_fmax(CGRectGetMinX(first), CGRectGetMinX(second));
    CGFloat y = __builtin_fmax(CGRectGetMinY(first), CGRectGetMinY(second));
    CGFloat width = __builtin_fmin(CGRectGetMaxX(first), CGRectGetMaxX(second)) - x;
    CGFloat height = __builtin_fmin(CGRectGetMaxY(first), CGRectGetMaxY(second)) - y;
    return width >= 0 && height >= 0 ? CGRectMake(x, y, width, height) : CGRectNull;
}

CG_INLINE bool CGRectContainsPoint(CGRect rect, CGPoint point) {
    return point.x >= CGRectGetMinX(rect) && point.x < CGRectGetMaxX(rect) &&
           point.y >= CGRectGetMinY(rect) && point.y < CGRectGetMaxY(rect);
}

CG_INLINE bool CGRectContainsRect(CGRect outer, CGRect inner) {
    return CGRectIsNull(inner) ||
           (CGRectGetMinX(inner) >= CGRectGetMinX(outer) && CGRectGetMaxX(inner) <= CGRectGetMaxX(outer) &&
            CGRectGetMinY(inner) >= CGRectGetMinY(outer) && CGRectGetMaxY(inner) <= CGRectGetMaxY(outer));
}

CG_INLINE bool CGRectIntersectsRect(CGRect first, CGRect second) {
    return CGRectGetMinX(first) < CGRectGetMaxX(second) && CGRectGetMinX(second) < CGRectGetMaxX(first) &&
           CGRectGetMinY(first) < CGRectGetMaxY(second) && CGRectGetMinY(second) < CGRectGetMaxY(first);
}

CG_INLINE void CGRectDivide(CGRect rect, CGRect *slice, CGRect *remainder, CGFloat amount, CGRectEdge edge) {
    *slice = *remainder = CGRectStandardize(rect);
    CGRect *low = edge < CGRectMaxXEdge ? slice : remainder;
    CGRect *high = edge < CGRectMaxXEdge ? remainder : slice;
    bool cutsWidth = edge == CGRectMinXEdge || edge == CGRectMaxXEdge;
    CGFloat extent = cutsWidth ? slice->size.width : slice->size.height;
    amount = __builtin_fmin(__builtin_fmax(amount, 0), extent);
    if (cutsWidth) {
        slice->size.width = amount;
        remainder->size.width = extent - amount;
        high->origin.x += low->size.width;
    } else {
        slice->size.height = amount;
        remainder->size.height = extent - amount;
        high->origin.y += low->size.height;
    }
}
