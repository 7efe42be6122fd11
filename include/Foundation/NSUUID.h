// Universally unique identifiers.

#pragma once

#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

typedef unsigned char uuid_t[16];

@interface NSUUID : NSObject <NSCopying, NSSecureCoding>

/// A random one, as `-init` gives too.
+ (instancetype)UUID;
- (nullable instancetype)initWithUUIDString:(NSString *)text;
- (instancetype)initWithUUIDBytes:(const uuid_t _Nullable)bytes;
- (void)getUUIDBytes:(uuid_t _Nonnull)bytes;
@property (readonly, copy) NSString *UUIDString;
- (NSComparisonResult)compare:(NSUUID *)other;

@end

NS_ASSUME_NONNULL_END
