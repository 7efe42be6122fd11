// Quality of service. It orders the work that waits for a dispatch worker, and does not reach the kernel.

#pragma once

typedef enum __attribute__((enum_extensibility(open))) {
    QOS_CLASS_USER_INTERACTIVE = 0x21,
    QOS_CLASS_USER_INITIATED = 0x19,
    QOS_CLASS_DEFAULT = 0x15,
    QOS_CLASS_UTILITY = 0x11,
    QOS_CLASS_BACKGROUND = 0x09,
    QOS_CLASS_UNSPECIFIED = 0x00,
} qos_class_t;

#define QOS_MIN_RELATIVE_PRIORITY (-15)

#ifdef __cplusplus
extern "C" {
#endif

qos_class_t qos_class_self(void);
qos_class_t qos_class_main(void);

#ifdef __cplusplus
}
#endif
