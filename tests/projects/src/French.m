// A plug-in, whose superclass and runtime are its host's.

#import "Greeter.h"

@interface French : Greeter
@end

@implementation French
- (NSString *)greeting {
    return @"Bonjour";
}
@end
