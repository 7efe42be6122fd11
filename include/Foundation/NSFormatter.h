// The base of the classes that turn objects into text and back.

#pragma once

#import <Foundation/NSObject.h>
#import <Foundation/NSRange.h>

@class NSError;

NS_ASSUME_NONNULL_BEGIN

@interface NSFormatter : NSObject <NSCopying>

// A subclass supplies these two.
- (nullable NSString *)stringForObjectValue:(nullable id)object;
- (BOOL)getObjectValue:(out id _Nullable *_Nullable)object
             forString:(NSString *)string
      errorDescription:(out NSString *_Nullable *_Nullable)error;

- (nullable NSString *)editingStringForObjectValue:(id)object;
- (BOOL)isPartialStringValid:(NSString *)partialString
            newEditingString:(NSString *_Nullable *_Nullable)newString
            errorDescription:(NSString *_Nullable *_Nullable)error;

@end

NS_ASSUME_NONNULL_END
