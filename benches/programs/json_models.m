// Reads JSON into model objects, and writes them back out.
// arc: both
// peers: gcc libobjc2

#include "bench.h"

@interface Item : NSObject {
    NSString *title;
    long quantity;
    double price;
}
@end

@implementation Item
- (id)initWithJSON:(NSDictionary *)json {
    if ((self = [super init])) {
        title = [[json objectForKey:@"title"] copy];
        quantity = [[json objectForKey:@"quantity"] longValue];
        price = [[json objectForKey:@"price"] doubleValue];
    }
    return self;
}

- (NSDictionary *)JSON {
    return [NSDictionary dictionaryWithObjectsAndKeys:title, @"title", [NSNumber numberWithLong:quantity],
                                                      @"quantity", [NSNumber numberWithDouble:price],
                                                      @"price", nil];
}

#ifndef BENCH_ARC
- (void)dealloc {
    [title release];
    [super dealloc];
}
#endif
@end

@interface Order : NSObject {
    long number;
    NSString *customer;
    BOOL isPaid;
    NSMutableArray *items;
}
@end

@implementation Order
- (id)initWithJSON:(NSDictionary *)json {
    if ((self = [super init])) {
        number = [[json objectForKey:@"number"] longValue];
        customer = [[json objectForKey:@"customer_name"] copy];
        isPaid = [[json objectForKey:@"is_paid"] boolValue];
        items = [NSMutableArray new];
        for (NSDictionary *item in [json objectForKey:@"items"]) {
            [items addObject:AUTORELEASE([[Item alloc] initWithJSON:item])];
        }
    }
    return self;
}

- (NSDictionary *)JSON {
    NSMutableArray *list = [NSMutableArray array];
    for (Item *item in items) {
        [list addObject:[item JSON]];
    }
    NSMutableDictionary *json = [NSMutableDictionary dictionary];
    [json setObject:[NSNumber numberWithLong:number] forKey:@"number"];
    [json setObject:customer forKey:@"customer_name"];
    [json setObject:[NSNumber numberWithBool:isPaid] forKey:@"is_paid"];
    [json setObject:list forKey:@"items"];
    return json;
}

#ifndef BENCH_ARC
- (void)dealloc {
    [customer release];
    [items release];
    [super dealloc];
}
#endif
@end

static NSData *document(long orderCount) {
    const char *names[] = {"Customer", "Kundin Müller", "顾客"};
    NSMutableString *text = [NSMutableString stringWithString:@"["];
    for (long order = 0; order < orderCount; order++) {
        [text appendFormat:@"%s{\"number\": %ld, \"customer_name\": \"%@ %u\", \"is_paid\": %s, \"items\": [",
                           order ? ",\n" : "", order, [NSString stringWithUTF8String:names[order % 3]],
                           bench_random() % 1000, order % 4 ? "true" : "false"];
        for (long item = bench_random() % 5; item >= 0; item--) {
            [text appendFormat:@"{\"title\": \"Spare part %u\", \"quantity\": %u, \"price\": %.2f}%s",
                               bench_random() % 10000, 1 + bench_random() % 9, bench_random() % 40000 / 4.0,
                               item ? ", " : "]}"];
        }
    }
    [text appendString:@"]"];
    return [text dataUsingEncoding:NSUTF8StringEncoding];
}

static id parsed(NSData *data) {
    return [NSJSONSerialization JSONObjectWithData:data options:0 error:NULL];
}

static NSData *roundTrip(NSData *data) {
    NSMutableArray *orders = [NSMutableArray array];
    for (NSDictionary *json in parsed(data)) {
        [orders addObject:AUTORELEASE([[Order alloc] initWithJSON:json])];
    }
    NSMutableArray *list = [NSMutableArray array];
    for (Order *order in orders) {
        [list addObject:[order JSON]];
    }
    return [NSJSONSerialization dataWithJSONObject:list options:0 error:NULL];
}

BENCH("JSON to %ld models and back", .sizes = {2000}) {
    NSData *data = document(size);
    EXPECT([parsed(roundTrip(data)) isEqual:parsed(data)]);
    TIMED {
        POOL_BEGIN
        KEEP([roundTrip(data) length]);
        POOL_END
    }
}
