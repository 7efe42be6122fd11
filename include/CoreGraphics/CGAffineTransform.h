// Maps of the plane: (x, y) goes to (a x + c y + tx, b x + d y + ty).

#pragma once

#include <CoreGraphics/CGGeometry.h>

typedef struct CGAffineTransform {
    CGFloat a, b, c, d;
    CGFloat tx, ty;
} CGAffineTransform;

static const CGAffineTransform CGAffineTransformIdentity = {1, 0, 0, 1, 0, 0};

CG_INLINE CGAffineTransform CGAffineTransformMake(CGFloat a, CGFloat b, CGFloat c, CGFloat d, CGFloat tx,
                                                  CGFloat ty) {
    CGAffineTransform map = {a, b, c, d, tx, ty};
    return map;
}

CG_INLINE CGAffineTransform CGAffineTransformMakeTranslation(CGFloat tx, CGFloat ty) {
    return CGAffineTransformMake(1, 0, 0, 1, tx, ty);
}

CG_INLINE CGAffineTransform CGAffineTransformMakeScale(CGFloat sx, CGFloat sy) {
    return CGAffineTransformMake(sx, 0, 0, sy, 0, 0);
}

CG_INLINE CGAffineTransform CGAffineTransformMakeRotation(CGFloat angle) {
    CGFloat sine = __builtin_sin(angle), cosine = __builtin_cos(angle);
    return CGAffineTransformMake(cosine, sine, -sine, cosine, 0, 0);
}

CG_INLINE CGSize CGSizeApplyAffineTransform(CGSize size, CGAffineTransform map) {
    return CGSizeMake(map.a * size.width + map.c * size.height, map.b * size.width + map.d * size.height);
}

CG_INLINE CGPoint CGPointApplyAffineTransform(CGPoint point, CGAffineTransform map) {
    CGSize turned = CGSizeApplyAffineTransform(CGSizeMake(point.x, point.y), map);
    return CGPointMake(turned.width + map.tx, turned.height + map.ty);
}

/// The smallest rectangle that holds the result.
CG_INLINE CGRect CGRectApplyAffineTransform(CGRect rect, CGAffineTransform map) {
    if (CGRectIsNull(rect)) {
        return rect;
    }
    CGPoint middle = CGPointApplyAffineTransform(CGPointMake(CGRectGetMidX(rect), CGRectGetMidY(rect)), map);
    CGFloat width = __builtin_fabs(map.a * rect.size.width) + __builtin_fabs(map.c * rect.size.height);
    CGFloat height = __builtin_fabs(map.b * rect.size.width) + __builtin_fabs(map.d * rect.size.height);
    return CGRectMake(middle.x - width / 2, middle.y - height / 2, width, height);
}

CG_INLINE CGAffineTransform CGAffineTransformConcat(CGAffineTransform first, CGAffineTransform second) {
    CGSize x = CGSizeApplyAffineTransform(CGSizeMake(first.a, first.b), second);
    CGSize y = CGSizeApplyAffineTransform(CGSizeMake(first.c, first.d), second);
    CGPoint origin = CGPointApplyAffineTransform(CGPointMake(first.tx, first.ty), second);
    return CGAffineTransformMake(x.width, x.height, y.width, y.height, origin.x, origin.y);
}

// In these three, the new step comes before `map`.
CG_INLINE CGAffineTransform CGAffineTransformTranslate(CGAffineTransform map, CGFloat tx, CGFloat ty) {
    return CGAffineTransformConcat(CGAffineTransformMakeTranslation(tx, ty), map);
}

CG_INLINE CGAffineTransform CGAffineTransformScale(CGAffineTransform map, CGFloat sx, CGFloat sy) {
    return CGAffineTransformConcat(CGAffineTransformMakeScale(sx, sy), map);
}

CG_INLINE CGAffineTransform CGAffineTransformRotate(CGAffineTransform map, CGFloat angle) {
    return CGAffineTransformConcat(CGAffineTransformMakeRotation(angle), map);
}

/// A map with no inverse comes back as it is.
CG_INLINE CGAffineTransform CGAffineTransformInvert(CGAffineTransform map) {
    CGFloat area = map.a * map.d - map.b * map.c;
    if (area == 0) {
        return map;
    }
    CGAffineTransform linear =
        CGAffineTransformMake(map.d / area, -map.b / area, -map.c / area, map.a / area, 0, 0);
    return CGAffineTransformTranslate(linear, -map.tx, -map.ty);
}

CG_INLINE bool CGAffineTransformEqualToTransform(CGAffineTransform first, CGAffineTransform second) {
    return first.a == second.a && first.b == second.b && first.c == second.c && first.d == second.d &&
           first.tx == second.tx && first.ty == second.ty;
}

CG_INLINE bool CGAffineTransformIsIdentity(CGAffineTransform map) {
    return CGAffineTransformEqualToTransform(map, CGAffineTransformIdentity);
}
