// Four-character codes as strings, such as @"'TEXT'".

#pragma once

#import <Foundation/NSObjCRuntime.h>
#include <MacTypes.h>

FOUNDATION_EXPORT NSString *NSFileTypeForHFSTypeCode(OSType code);
FOUNDATION_EXPORT OSType NSHFSTypeCodeFromFileType(NSString *fileType);
