// A failure as an object, for matcher libraries and for overriding -recordIssue:.

#pragma once

#import <Foundation/Foundation.h>

@class XCTAttachment;

NS_ASSUME_NONNULL_BEGIN

@interface XCTSourceCodeLocation : NSObject
- (instancetype)initWithFilePath:(NSString *)path lineNumber:(NSInteger)line;
@property (readonly) NSURL *fileURL;
@property (readonly) NSInteger lineNumber;
@end

@interface XCTSourceCodeContext : NSObject
- (instancetype)initWithLocation:(nullable XCTSourceCodeLocation *)location;
- (instancetype)initWithCallStackAddresses:(NSArray<NSNumber *> *)addresses
                                  location:(nullable XCTSourceCodeLocation *)location;
@property (readonly, nullable) XCTSourceCodeLocation *location;
@end

typedef NS_ENUM(NSInteger, XCTIssueType) {
    XCTIssueTypeAssertionFailure = 0,
    XCTIssueTypeThrownError = 1,
    XCTIssueTypeUncaughtException = 2,
    XCTIssueTypePerformanceRegression = 3,
    XCTIssueTypeSystem = 4,
    XCTIssueTypeUnmatchedExpectedFailure = 5,
};

@interface XCTIssue : NSObject <NSCopying, NSMutableCopying>
- (instancetype)initWithType:(XCTIssueType)type compactDescription:(NSString *)compactDescription;
- (instancetype)initWithType:(XCTIssueType)type
          compactDescription:(NSString *)compactDescription
         detailedDescription:(nullable NSString *)detailedDescription
           sourceCodeContext:(XCTSourceCodeContext *)context
             associatedError:(nullable NSError *)error
                 attachments:(NSArray<XCTAttachment *> *)attachments;
@property (readonly) XCTIssueType type;
@property (readonly, copy) NSString *compactDescription;
@property (readonly, copy, nullable) NSString *detailedDescription;
@property (readonly, strong) XCTSourceCodeContext *sourceCodeContext;
@property (readonly, strong, nullable) NSError *associatedError;
@end

@interface XCTMutableIssue : XCTIssue
@property XCTIssueType type;
@property (copy) NSString *compactDescription;
@property (copy, nullable) NSString *detailedDescription;
@property (strong) XCTSourceCodeContext *sourceCodeContext;
@property (strong, nullable) NSError *associatedError;
@end

NS_ASSUME_NONNULL_END
