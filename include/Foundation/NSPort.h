// Ports. They carry no messages here: adding one to a run loop keeps it running.

#pragma once

#import <Foundation/NSNotification.h>

NS_ASSUME_NONNULL_BEGIN

@class NSRunLoop;

FOUNDATION_EXPORT NSNotificationName const NSPortDidBecomeInvalidNotification;

@interface NSPort : NSObject <NSCopying>

+ (NSPort *)port;
@property (readonly, getter=isValid) BOOL valid;
- (void)invalidate;
- (void)scheduleInRunLoop:(NSRunLoop *)runLoop forMode:(NSRunLoopMode)mode;
- (void)removeFromRunLoop:(NSRunLoop *)runLoop forMode:(NSRunLoopMode)mode;

@end

@interface NSMachPort : NSPort
@end

NS_ASSUME_NONNULL_END
