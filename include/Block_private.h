// What a block looks like inside.

#ifndef _BLOCK_PRIVATE_H_
#define _BLOCK_PRIVATE_H_

#include <Block.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The bits of `Block_layout.flags`.
enum {
    BLOCK_DEALLOCATING = 1,
    BLOCK_REFCOUNT_MASK = 0xfffe, ///< Twice the reference count.
    BLOCK_IS_NOESCAPE = 1 << 23,
    BLOCK_NEEDS_FREE = 1 << 24, ///< The block is on the heap.
    BLOCK_HAS_COPY_DISPOSE = 1 << 25,
    BLOCK_HAS_CTOR = 1 << 26, ///< The helpers run C++ code.
    BLOCK_IS_GLOBAL = 1 << 28,
    BLOCK_USE_STRET = 1 << 29,
    BLOCK_HAS_SIGNATURE = 1 << 30,
    BLOCK_HAS_EXTENDED_LAYOUT = INT32_MIN,
};

/// Every descriptor starts with this.
struct Block_descriptor_1 {
    uintptr_t reserved;
    uintptr_t size;
};

/// This follows with `BLOCK_HAS_COPY_DISPOSE`.
struct Block_descriptor_2 {
    void (*copy)(void *to, const void *from);
    void (*dispose)(const void *block);
};

/// This follows with `BLOCK_HAS_SIGNATURE`.
struct Block_descriptor_3 {
    const char *signature;
    const char *layout;
};

/// A block. What it captures comes after these fields.
struct Block_layout {
    void *isa;
    volatile int32_t flags;
    int32_t reserved;
    void (*invoke)(void *block, ...);
    struct Block_descriptor_1 *descriptor;
};

/// The bits of `Block_byref.flags`, beside the reference count.
enum {
    BLOCK_BYREF_NEEDS_FREE = 1 << 24,
    BLOCK_BYREF_HAS_COPY_DISPOSE = 1 << 25,
};

/// The box around a `__block` variable. Once it has moved to the heap, `forwarding` points there.
struct Block_byref {
    void *isa;
    struct Block_byref *forwarding;
    volatile int32_t flags;
    uint32_t size;
};

/// The kinds of capture that `_Block_object_assign` is told of.
enum {
    BLOCK_FIELD_IS_OBJECT = 3,
    BLOCK_FIELD_IS_BLOCK = 7,
    BLOCK_FIELD_IS_BYREF = 8,
    BLOCK_FIELD_IS_WEAK = 16,
    BLOCK_BYREF_CALLER = 128,
};

/// The class of a block that has been copied to the heap.
OBJC_EXPORT void *_NSConcreteMallocBlock[32];

OBJC_EXPORT size_t Block_size(void *block);
OBJC_EXPORT bool _Block_has_signature(void *block);
/// The block's type encoding, in which the block itself is argument 0.
OBJC_EXPORT const char *_Block_signature(void *block);
/// Whether the block returns a struct in memory.
OBJC_EXPORT bool _Block_use_stret(void *block);
/// Retains a heap block unless it has begun to deallocate.
OBJC_EXPORT bool _Block_tryRetain(const void *block);
OBJC_EXPORT bool _Block_isDeallocating(const void *block);

#endif
