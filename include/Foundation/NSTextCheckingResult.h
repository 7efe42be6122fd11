// One match of a regular expression.

#pragma once

#import <Foundation/NSString.h>

NS_ASSUME_NONNULL_BEGIN

@class NSRegularExpression;

typedef NS_OPTIONS(uint64_t, NSTextCheckingType) {
    NSTextCheckingTypeRegularExpression = 1ULL << 10,
};

@interface NSTextCheckingResult : NSObject <NSCopying>

@property (readonly) NSTextCheckingType resultType;
@property (readonly) NSRange range;
@property (readonly) NSUInteger numberOfRanges;
@property (nullable, readonly, copy) NSRegularExpression *regularExpression;
- (NSRange)rangeAtIndex:(NSUInteger)index;
- (NSRange)rangeWithName:(NSString *)name;
- (NSTextCheckingResult *)resultByAdjustingRangesWithOffset:(NSInteger)offset;

@end

NS_ASSUME_NONNULL_END
