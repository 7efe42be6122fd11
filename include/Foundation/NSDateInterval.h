// The time between two dates, with both of them.

#pragma once

#import <Foundation/NSDate.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSDateInterval : NSObject <NSCopying>

@property (readonly, copy) NSDate *startDate;
@property (readonly, copy) NSDate *endDate;
@property (readonly) NSTimeInterval duration;

- (instancetype)init;
- (instancetype)initWithStartDate:(NSDate *)startDate duration:(NSTimeInterval)duration;
- (instancetype)initWithStartDate:(NSDate *)startDate endDate:(NSDate *)endDate;

- (NSComparisonResult)compare:(NSDateInterval *)other;
- (BOOL)isEqualToDateInterval:(NSDateInterval *)other;
- (BOOL)intersectsDateInterval:(NSDateInterval *)other;
- (nullable NSDateInterval *)intersectionWithDateInterval:(NSDateInterval *)other;
- (BOOL)containsDate:(NSDate *)date;

@end

NS_ASSUME_NONNULL_END
