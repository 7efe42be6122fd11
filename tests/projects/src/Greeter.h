#import <Foundation/Foundation.h>

@interface Greeter : NSObject
- (NSString *)greeting;
@end

@interface Greeter (Loud)
- (NSString *)shout;
@end
