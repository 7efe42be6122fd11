// Seeded random signatures: a method gets the same arguments, and its caller the same result, whether it
// is called directly, through NSInvocation, or through either kind of forwarding. The compiler picks the
// signatures, so each direct call follows the calling convention by construction.
//
// flags: -std=c++17 -fno-objc-arc

#import <Foundation/Foundation.h>
#import <objc/message.h>
#import <random>
#import <string>
#import <tuple>
#import <utility>
#import <vector>
#import "check.h"

// One type for each way of being passed. None has padding, so values can be compared as bytes.
// clang-format off
struct Bytes3 { char a[3]; };
struct Ints { int a, b; };
struct Longs { long a, b; };
struct Floats { float a, b; };
struct Floats3 { float a[3]; };
struct Doubles { double a, b; };
struct IntAndFloat { int a; float b; };
struct LongThenDouble { long a; double b; };
struct DoubleThenInts { double a; Ints b; };
struct Bytes17 { char a[17]; };
struct Rectangle { Doubles origin, size; };
struct Extended { long double a; };
union Either { double a; long b; };
union Reals { double a; float b[2]; };
// clang-format on

using Types = std::tuple<signed char, unsigned char, short, unsigned short, int, unsigned, long, void *,
                         float, double, long double, __int128, _Complex float, _Complex double,
                         _Complex long double, Bytes3, Ints, Longs, Floats, Floats3, Doubles, IntAndFloat,
                         LongThenDouble, DoubleThenInts, Bytes17, Rectangle, Extended, Either, Reals>;
constexpr size_t TypeCount = std::tuple_size_v<Types>;

constexpr uint64_t scramble(uint64_t seed) {
    seed = (seed ^ seed >> 30) * 0xbf58476d1ce4e5b9 + 1;
    return (seed ^ seed >> 27) * 0x94d049bb133111eb >> 20;
}

// Compilers disagree on an __int128 that meets the last register, so it only ever comes first.
template <size_t Seed, size_t Position,
          class Picked = std::tuple_element_t<scramble(Seed * 100 + Position) % TypeCount, Types>>
using Argument = std::conditional_t<Position != 0 && std::is_same_v<Picked, __int128>, long, Picked>;

template <class T>
constexpr bool isX87 =
    std::is_same_v<T, long double> || std::is_same_v<T, _Complex long double> || std::is_same_v<T, Extended>;

static std::mt19937 generator(1);

/// The bytes that matter. Integers are widened first, which relies on the caller having extended them.
template <class T> static std::string bytesOf(T value) {
    if constexpr (std::is_integral_v<T> && sizeof(T) < sizeof(int)) {
        return bytesOf(int{value});
    }
    std::string bytes(reinterpret_cast<char *>(&value), sizeof value);
    for (size_t i = 0; isX87<T> && i < sizeof value; i += 16) {
        bytes.replace(i + 10, 6, 6, 0);
    }
    return bytes;
}

template <class T> static T randomValue() {
    alignas(T) unsigned char bytes[sizeof(T)];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = generator();
    }
    for (size_t i = 0; isX87<T> && i < sizeof bytes; i += 16) {
        long double real = generator() / 7.0L;
        memcpy(bytes + i, &real, sizeof real);
    }
    T value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

@interface Target : NSObject
@end
@implementation Target
@end

static Target *target;

@interface Redirector : NSObject
@end
@implementation Redirector
- (id)forwardingTargetForSelector:(__unused SEL)selector {
    return target;
}
@end

@interface Relay : NSObject
@end
@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [target methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:target];
}
@end

static std::string received;

template <class Result, class... Arguments> struct Signature {
    static inline Result result;

    static Result method(id, SEL, Arguments... arguments) {
        ((received += bytesOf(arguments)), ...);
        return result;
    }

    static Result send(id receiver, SEL selector, Arguments... arguments) {
        bool inMemory = sizeof(Result) > 16 && !isX87<Result>;
        IMP messenger = inMemory ? objc_msgSend_stret : objc_msgSend;
        return reinterpret_cast<decltype(&method)>(messenger)(receiver, selector, arguments...);
    }

    static Result invoke(SEL selector, Arguments... arguments) {
        NSInvocation *invocation =
            [NSInvocation invocationWithMethodSignature:[target methodSignatureForSelector:selector]];
        invocation.selector = selector;
        std::vector<void *> pointers{&arguments...};
        for (size_t i = 0; i < pointers.size(); i++) {
            [invocation setArgument:pointers[i] atIndex:i + 2];
        }
        [invocation invokeWithTarget:target];
        Result returned;
        [invocation getReturnValue:&returned];
        return returned;
    }

    static void check(Arguments... arguments) {
        std::string types = std::string(@encode(Result)) + "@:";
        ((types += @encode(Arguments)), ...);
        SEL selector = sel_registerName(types.c_str());
        class_addMethod([Target class], selector, reinterpret_cast<IMP>(method), types.c_str());
        result = randomValue<Result>();

        auto outcome = [](Result returned) { return std::exchange(received, "") + bytesOf(returned); };
        std::string direct = outcome(method(target, selector, arguments...));
        auto compare = [&](const char *route, Result returned) {
            if (outcome(returned) != direct) {
                CHECK_FAIL("%s differs from a direct call for %s", route, types.c_str());
            }
        };
        compare("a send", send(target, selector, arguments...));
        compare("an invocation", invoke(selector, arguments...));
        compare("a forwarding target", send([[Redirector new] autorelease], selector, arguments...));
        compare("a forwarded invocation", send([[Relay new] autorelease], selector, arguments...));
    }
};

template <size_t Seed, size_t... Positions> static void checkSignature(std::index_sequence<Positions...>) {
    using Result = std::tuple_element_t<Seed % TypeCount, Types>;
    Signature<Result, Argument<Seed, Positions>...>::check(randomValue<Argument<Seed, Positions>>()...);
}

template <size_t... Seeds> static void checkSignatures(std::index_sequence<Seeds...>) {
    (checkSignature<Seeds>(std::make_index_sequence<scramble(Seeds) % 14>()), ...);
}

int main(void) {
    @autoreleasepool {
        target = [Target new];
        checkSignatures(std::make_index_sequence<2 * TypeCount>());
    }
}
