// Numbers as text, by a locale's styles or by a pattern of Unicode's UTS #35. Threads may share a formatter.

#pragma once

#import <Foundation/NSFormatter.h>

@class NSLocale, NSNumber;

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSUInteger, NSNumberFormatterStyle) {
    NSNumberFormatterNoStyle,
    NSNumberFormatterDecimalStyle,
    NSNumberFormatterCurrencyStyle,
    NSNumberFormatterPercentStyle,
    NSNumberFormatterScientificStyle,
    NSNumberFormatterSpellOutStyle,
    NSNumberFormatterOrdinalStyle,
    NSNumberFormatterCurrencyISOCodeStyle = 8,
    NSNumberFormatterCurrencyAccountingStyle = 10,
};

typedef NS_ENUM(NSUInteger, NSNumberFormatterRoundingMode) {
    NSNumberFormatterRoundCeiling,
    NSNumberFormatterRoundFloor,
    NSNumberFormatterRoundDown,
    NSNumberFormatterRoundUp,
    NSNumberFormatterRoundHalfEven,
    NSNumberFormatterRoundHalfDown,
    NSNumberFormatterRoundHalfUp,
};

typedef NS_ENUM(NSUInteger, NSNumberFormatterPadPosition) {
    NSNumberFormatterPadBeforePrefix,
    NSNumberFormatterPadAfterPrefix,
    NSNumberFormatterPadBeforeSuffix,
    NSNumberFormatterPadAfterSuffix,
};

typedef NS_ENUM(NSUInteger, NSNumberFormatterBehavior) {
    NSNumberFormatterBehaviorDefault = 0,
    NSNumberFormatterBehavior10_4 = 1040,
};

@interface NSNumberFormatter : NSFormatter

- (nullable NSString *)stringFromNumber:(NSNumber *)number;
- (nullable NSNumber *)numberFromString:(NSString *)string;
- (BOOL)getObjectValue:(out id _Nullable *_Nullable)object
             forString:(NSString *)string
                 range:(inout nullable NSRange *)range
                 error:(out NSError **)error;
+ (NSString *)localizedStringFromNumber:(NSNumber *)number numberStyle:(NSNumberFormatterStyle)style;

@property NSNumberFormatterStyle numberStyle;
@property NSNumberFormatterBehavior formatterBehavior;
@property (null_resettable, copy) NSLocale *locale;
@property (null_resettable, copy) NSString *positiveFormat;
@property (null_resettable, copy) NSString *negativeFormat;
@property (copy) NSString *format;

@property (nullable, copy) NSString *zeroSymbol;
@property (null_resettable, copy) NSString *decimalSeparator;
@property (null_resettable, copy) NSString *groupingSeparator;
@property (null_resettable, copy) NSString *minusSign;
@property (null_resettable, copy) NSString *plusSign;
@property (null_resettable, copy) NSString *percentSymbol;
@property (null_resettable, copy) NSString *perMillSymbol;
@property (null_resettable, copy) NSString *exponentSymbol;
@property (null_resettable, copy) NSString *notANumberSymbol;
@property (null_resettable, copy) NSString *positiveInfinitySymbol;
@property (null_resettable, copy) NSString *negativeInfinitySymbol;
@property (null_resettable, copy) NSString *currencyDecimalSeparator;
@property (null_resettable, copy) NSString *currencyGroupingSeparator;
@property (null_resettable, copy) NSString *currencyCode;
@property (null_resettable, copy) NSString *currencySymbol;
@property (null_resettable, copy) NSString *internationalCurrencySymbol;
@property (null_resettable, copy) NSString *nilSymbol;
@property (null_resettable, copy) NSString *paddingCharacter;
@property (null_resettable, copy) NSString *positivePrefix;
@property (null_resettable, copy) NSString *positiveSuffix;
@property (null_resettable, copy) NSString *negativePrefix;
@property (null_resettable, copy) NSString *negativeSuffix;
@property (null_resettable, copy) NSString *thousandSeparator;

@property NSUInteger minimumIntegerDigits;
@property NSUInteger maximumIntegerDigits;
@property NSUInteger minimumFractionDigits;
@property NSUInteger maximumFractionDigits;
@property NSUInteger minimumSignificantDigits;
@property NSUInteger maximumSignificantDigits;
@property NSUInteger groupingSize;
@property NSUInteger secondaryGroupingSize;
@property NSUInteger minimumGroupingDigits;
@property NSUInteger formatWidth;
@property NSNumberFormatterPadPosition paddingPosition;
@property NSNumberFormatterRoundingMode roundingMode;

@property BOOL usesSignificantDigits;
@property BOOL usesGroupingSeparator;
@property BOOL hasThousandSeparators;
@property BOOL alwaysShowsDecimalSeparator;
@property BOOL allowsFloats;
@property BOOL generatesDecimalNumbers;
@property (getter=isLenient) BOOL lenient;

@property (nullable, copy) NSNumber *multiplier;
@property (nullable, copy) NSNumber *roundingIncrement;
@property (nullable, copy) NSNumber *minimum;
@property (nullable, copy) NSNumber *maximum;

@end

NS_ASSUME_NONNULL_END
