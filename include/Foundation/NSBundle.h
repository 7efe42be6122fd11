// Folders of resources. The main bundle is the executable's folder, or the package around it.

#pragma once

#import <Foundation/NSObject.h>

@class NSArray<ObjectType>, NSDictionary<KeyType, ObjectType>, NSURL;

NS_ASSUME_NONNULL_BEGIN

@interface NSBundle : NSObject

@property (class, readonly, strong) NSBundle *mainBundle;
@property (class, readonly, copy) NSArray<NSBundle *> *allBundles;
+ (NSBundle *)bundleForClass:(Class)aClass;
+ (nullable NSBundle *)bundleWithIdentifier:(NSString *)identifier;
+ (nullable instancetype)bundleWithPath:(NSString *)path;
+ (nullable instancetype)bundleWithURL:(NSURL *)url;
- (nullable instancetype)initWithPath:(NSString *)path;
- (nullable instancetype)initWithURL:(NSURL *)url;

@property (readonly, copy) NSString *bundlePath;
@property (readonly, copy) NSURL *bundleURL;
@property (nullable, readonly, copy) NSString *resourcePath;
@property (nullable, readonly, copy) NSURL *resourceURL;
@property (nullable, readonly, copy) NSString *executablePath;
@property (nullable, readonly, copy) NSURL *executableURL;

@property (nullable, readonly, copy) NSDictionary<NSString *, id> *infoDictionary;
- (nullable id)objectForInfoDictionaryKey:(NSString *)key;
@property (nullable, readonly, copy) NSString *bundleIdentifier;

- (nullable NSString *)pathForResource:(nullable NSString *)name ofType:(nullable NSString *)type;
- (nullable NSString *)pathForResource:(nullable NSString *)name
                                ofType:(nullable NSString *)type
                           inDirectory:(nullable NSString *)folder;
- (nullable NSString *)pathForResource:(nullable NSString *)name
                                ofType:(nullable NSString *)type
                           inDirectory:(nullable NSString *)folder
                       forLocalization:(nullable NSString *)language;
- (nullable NSURL *)URLForResource:(nullable NSString *)name withExtension:(nullable NSString *)type;
- (nullable NSURL *)URLForResource:(nullable NSString *)name
                     withExtension:(nullable NSString *)type
                      subdirectory:(nullable NSString *)folder;
- (NSArray<NSString *> *)pathsForResourcesOfType:(nullable NSString *)type
                                     inDirectory:(nullable NSString *)folder;
- (nullable NSArray<NSURL *> *)URLsForResourcesWithExtension:(nullable NSString *)type
                                                subdirectory:(nullable NSString *)folder;

@property (readonly, copy) NSArray<NSString *> *localizations;
@property (readonly, copy) NSArray<NSString *> *preferredLocalizations;
@property (nullable, readonly, copy) NSString *developmentLocalization;
- (NSString *)localizedStringForKey:(NSString *)key
                              value:(nullable NSString *)fallback
                              table:(nullable NSString *)table NS_FORMAT_ARGUMENT(1);

@end

#define NSLocalizedString(key, comment) NSLocalizedStringFromTable(key, nil, comment)
#define NSLocalizedStringFromTable(key, name, comment)                                                       \
    NSLocalizedStringFromTableInBundle(key, name, NSBundle.mainBundle, comment)
#define NSLocalizedStringFromTableInBundle(key, name, bundle, comment)                                       \
    NSLocalizedStringWithDefaultValue(key, name, bundle, @"", comment)
#define NSLocalizedStringWithDefaultValue(key, name, bundle, fallback, comment)                              \
    [(bundle) localizedStringForKey:(key) value:(fallback)table:(name)]

NS_ASSUME_NONNULL_END
