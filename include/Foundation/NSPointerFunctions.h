// How a map table, a hash table or a pointer array keeps and compares what it holds.

#pragma once

#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

typedef NS_OPTIONS(NSUInteger, NSPointerFunctionsOptions) {
    NSPointerFunctionsStrongMemory = 0,
    NSPointerFunctionsZeroingWeakMemory = 1, // Not retained and, despite its name, not zeroed.
    NSPointerFunctionsOpaqueMemory = 2,
    NSPointerFunctionsMallocMemory = 3,
    NSPointerFunctionsWeakMemory = 5,

    NSPointerFunctionsObjectPersonality = 0UL << 8,
    NSPointerFunctionsOpaquePersonality = 1UL << 8,
    NSPointerFunctionsObjectPointerPersonality = 2UL << 8,
    NSPointerFunctionsCStringPersonality = 3UL << 8,
    NSPointerFunctionsIntegerPersonality = 5UL << 8,

    NSPointerFunctionsCopyIn = 1UL << 16,
};

NS_ASSUME_NONNULL_END
