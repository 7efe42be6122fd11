#import <Foundation/Foundation.h>

@interface Animal : NSObject <NSObject>
@property (nonatomic, copy) NSString *name;
- (void)speak;
+ (int)legs;
@end
