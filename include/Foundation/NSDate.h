// Moments in time, as seconds from the start of 2001 in UTC.

#pragma once

#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

#define NSTimeIntervalSince1970 978307200.0

@interface NSDate : NSObject <NSCopying>

// A subclass supplies this.
@property (readonly) NSTimeInterval timeIntervalSinceReferenceDate;

+ (instancetype)date;
+ (instancetype)dateWithTimeIntervalSinceReferenceDate:(NSTimeInterval)seconds;
+ (instancetype)dateWithTimeIntervalSince1970:(NSTimeInterval)seconds;
- (instancetype)initWithTimeIntervalSinceReferenceDate:(NSTimeInterval)seconds;
@property (readonly) NSTimeInterval timeIntervalSince1970;

@end

NS_ASSUME_NONNULL_END
