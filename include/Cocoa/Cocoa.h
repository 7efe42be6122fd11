// Xcode's templates import this where Foundation would do. AppKit and Core Data are not here.

#pragma once

#import <Foundation/Foundation.h>
