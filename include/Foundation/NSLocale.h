// The conventions of a language and a region. `availableLocaleIdentifiers` lists those with data of their
// own.

#pragma once

#import <Foundation/NSNotification.h>
#import <Foundation/NSObject.h>

@class NSArray<ObjectType>, NSDictionary<KeyType, ObjectType>;

NS_ASSUME_NONNULL_BEGIN

typedef NSString *NSLocaleKey;
typedef NSString *NSCalendarIdentifier;

typedef NS_ENUM(NSUInteger, NSLocaleLanguageDirection) {
    NSLocaleLanguageDirectionUnknown,
    NSLocaleLanguageDirectionLeftToRight,
    NSLocaleLanguageDirectionRightToLeft,
    NSLocaleLanguageDirectionTopToBottom,
    NSLocaleLanguageDirectionBottomToTop,
};

@interface NSLocale : NSObject <NSCopying, NSSecureCoding>

+ (instancetype)localeWithLocaleIdentifier:(NSString *)identifier;
- (instancetype)initWithLocaleIdentifier:(NSString *)identifier;

/// From `LC_ALL`, `LC_TIME`, `LC_NUMERIC` or `LANG`, in that order, and otherwise en_US.
@property (class, readonly, copy) NSLocale *currentLocale;
@property (class, readonly, copy) NSLocale *autoupdatingCurrentLocale;
@property (class, readonly, copy) NSLocale *systemLocale;

@property (class, readonly, copy) NSArray<NSString *> *preferredLanguages;
@property (class, readonly, copy) NSArray<NSString *> *availableLocaleIdentifiers;
@property (class, readonly, copy) NSArray<NSString *> *ISOLanguageCodes;
@property (class, readonly, copy) NSArray<NSString *> *ISOCountryCodes;
@property (class, readonly, copy) NSArray<NSString *> *ISOCurrencyCodes;
@property (class, readonly, copy) NSArray<NSString *> *commonISOCurrencyCodes;

+ (NSDictionary<NSString *, NSString *> *)componentsFromLocaleIdentifier:(NSString *)identifier;
+ (NSString *)localeIdentifierFromComponents:(NSDictionary<NSString *, NSString *> *)components;
+ (NSString *)canonicalLocaleIdentifierFromString:(NSString *)string;
+ (NSString *)canonicalLanguageIdentifierFromString:(NSString *)string;
+ (NSLocaleLanguageDirection)characterDirectionForLanguage:(NSString *)language;

- (nullable id)objectForKey:(NSLocaleKey)key;
@property (readonly, copy) NSString *localeIdentifier;
@property (readonly, copy) NSString *languageCode;
@property (readonly, copy) NSString *calendarIdentifier;
@property (readonly, copy) NSString *decimalSeparator;
@property (readonly, copy) NSString *groupingSeparator;
@property (readonly, copy) NSString *currencySymbol;
@property (readonly, copy) NSString *quotationBeginDelimiter;
@property (readonly, copy) NSString *quotationEndDelimiter;
@property (readonly, copy) NSString *alternateQuotationBeginDelimiter;
@property (readonly, copy) NSString *alternateQuotationEndDelimiter;
@property (nullable, readonly, copy) NSString *countryCode;
@property (nullable, readonly, copy) NSString *regionCode;
@property (nullable, readonly, copy) NSString *scriptCode;
@property (nullable, readonly, copy) NSString *variantCode;
@property (nullable, readonly, copy) NSString *collationIdentifier;
@property (nullable, readonly, copy) NSString *currencyCode;
@property (readonly) BOOL usesMetricSystem;

- (nullable NSString *)displayNameForKey:(NSLocaleKey)key value:(id)value;
- (NSString *)localizedStringForLocaleIdentifier:(NSString *)identifier;
- (nullable NSString *)localizedStringForLanguageCode:(NSString *)code;
- (nullable NSString *)localizedStringForCountryCode:(NSString *)code;

@end

FOUNDATION_EXPORT NSLocaleKey const NSLocaleIdentifier;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleLanguageCode;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleCountryCode;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleScriptCode;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleVariantCode;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleCollationIdentifier;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleUsesMetricSystem;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleMeasurementSystem;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleDecimalSeparator;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleGroupingSeparator;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleCurrencySymbol;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleCurrencyCode;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleQuotationBeginDelimiterKey;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleQuotationEndDelimiterKey;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleAlternateQuotationBeginDelimiterKey;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleAlternateQuotationEndDelimiterKey;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleCalendar;

FOUNDATION_EXPORT NSNotificationName const NSCurrentLocaleDidChangeNotification;

NS_ASSUME_NONNULL_END
