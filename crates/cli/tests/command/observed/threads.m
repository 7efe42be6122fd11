// Four threads share one object.

#import <Foundation/Foundation.h>
#import <pthread.h>

@interface Shared : NSObject
@end

@implementation Shared
- (void)inner {
}

- (void)outer {
    [self inner];
}
@end

static void *work(void *argument) {
    for (int turn = 0; turn < 50; turn++) {
        Shared *shared = (__bridge Shared *)argument;
        [shared outer];
    }
    return NULL;
}

int main(void) {
    Shared *shared = [Shared new];
    pthread_t threads[4];
    for (int index = 0; index < 4; index++) {
        pthread_create(&threads[index], NULL, work, (__bridge void *)shared);
    }
    for (int index = 0; index < 4; index++) {
        pthread_join(threads[index], NULL);
    }
    return 0;
}
