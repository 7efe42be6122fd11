// Byte order. Every processor that isakit knows is little-endian.

#pragma once

#include <CoreFoundation/CFBase.h>

typedef CF_ENUM(CFIndex, CFByteOrder) {
    CFByteOrderUnknown,
    CFByteOrderLittleEndian,
    CFByteOrderBigEndian,
};

CF_INLINE CFByteOrder CFByteOrderGetCurrent(void) {
    return CFByteOrderLittleEndian;
}

#define CFSwapInt16(value) __builtin_bswap16(value)
#define CFSwapInt16BigToHost(value) CFSwapInt16(value)
#define CFSwapInt16HostToBig(value) CFSwapInt16(value)
#define CFSwapInt16LittleToHost(value) ((uint16_t)(value))
#define CFSwapInt16HostToLittle(value) ((uint16_t)(value))

#define CFSwapInt32(value) __builtin_bswap32(value)
#define CFSwapInt32BigToHost(value) CFSwapInt32(value)
#define CFSwapInt32HostToBig(value) CFSwapInt32(value)
#define CFSwapInt32LittleToHost(value) ((uint32_t)(value))
#define CFSwapInt32HostToLittle(value) ((uint32_t)(value))

#define CFSwapInt64(value) __builtin_bswap64(value)
#define CFSwapInt64BigToHost(value) CFSwapInt64(value)
#define CFSwapInt64HostToBig(value) CFSwapInt64(value)
#define CFSwapInt64LittleToHost(value) ((uint64_t)(value))
#define CFSwapInt64HostToLittle(value) ((uint64_t)(value))
