// Reading and changing classes, methods, ivars, properties and protocols while the program runs.
//
// A function with "copy" in its name returns memory that the caller must `free`. A copied list ends in
// NULL, and is itself NULL when empty.

#ifndef _OBJC_RUNTIME_H
#define _OBJC_RUNTIME_H

#include <objc/objc.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_category *Category;
typedef struct objc_property *objc_property_t;

struct objc_method_description {
    SEL _Nullable name;
    char *_Nullable types;
};

/// One attribute of a property, such as {"T", "@"} or {"N", ""}.
typedef struct {
    const char *_Nonnull name;
    const char *_Nonnull value;
} objc_property_attribute_t;

#pragma mark - Objects

/// The class in the object's isa, whatever `-class` says. For a class, this is its metaclass.
OBJC_EXPORT Class _Nullable object_getClass(id _Nullable object);
/// Changes the object's class and returns the old one.
OBJC_EXPORT Class _Nullable object_setClass(id _Nullable object, Class _Nonnull cls);
OBJC_EXPORT BOOL object_isClass(id _Nullable object);

/// A zeroed instance, with `extraBytes` more for `object_getIndexedIvars`.
OBJC_EXPORT id _Nullable class_createInstance(Class _Nullable cls, size_t extraBytes) OBJC_RETURNS_RETAINED;
/// A bytewise copy, with the strong and weak ivars of ARC classes made valid.
OBJC_EXPORT id _Nullable object_copy(id _Nullable object, size_t extraBytes) OBJC_ARC_UNAVAILABLE;
/// Destroys and frees the object without sending it `dealloc`. Returns nil.
OBJC_EXPORT id _Nullable object_dispose(id _Nullable object) OBJC_ARC_UNAVAILABLE;
/// Makes an instance in zeroed, aligned memory of the caller's.
OBJC_EXPORT id _Nullable objc_constructInstance(Class _Nullable cls,
                                                void *_Nullable bytes) OBJC_ARC_UNAVAILABLE;
/// Destroys the object's ivars, associations and weak references, but leaves its memory allocated.
OBJC_EXPORT void *_Nullable objc_destructInstance(id _Nullable object) OBJC_ARC_UNAVAILABLE;

#pragma mark - Finding classes

OBJC_EXPORT Class _Nullable objc_getClass(const char *_Nonnull name);
OBJC_EXPORT Class _Nullable objc_lookUpClass(const char *_Nonnull name);
OBJC_EXPORT Class _Nullable objc_getMetaClass(const char *_Nonnull name);
/// Like `objc_getClass`, but ends the program if there is no such class.
OBJC_EXPORT Class _Nonnull objc_getRequiredClass(const char *_Nonnull name);
/// Fills as much of the buffer as it can, and returns the number of all classes.
OBJC_EXPORT int objc_getClassList(Class _Nonnull *_Nullable buffer, int capacity);
OBJC_EXPORT Class _Nonnull *_Nullable objc_copyClassList(unsigned int *_Nullable count);

/// Stands for the classes made at run time in `objc_enumerateClasses`.
#define OBJC_DYNAMIC_CLASSES ((const void *)-1)

#ifdef __BLOCKS__
/// Visits the classes of one image that pass every filter given. The image is a `dlopen` handle, a base
/// address from `dladdr`, `OBJC_DYNAMIC_CLASSES`, or NULL for the caller's own.
OBJC_EXPORT void objc_enumerateClasses(const void *_Nullable image, const char *_Nullable namePrefix,
                                       Protocol *_Nullable conformingTo, Class _Nullable subclassing,
                                       void (^_Nonnull block)(Class _Nonnull cls, BOOL *_Nonnull stop)
                                           OBJC_NOESCAPE) OBJC_NOT_TAIL_CALLED;
#endif

/// Asked for a class that `objc_getClass` does not know. A hook that has no answer calls the one before it.
typedef BOOL (*objc_hook_getClass)(const char *_Nonnull name, Class _Nullable *_Nonnull result);
#define OBJC_GETCLASSHOOK_DEFINED 1
OBJC_EXPORT void objc_setHook_getClass(objc_hook_getClass _Nonnull hook,
                                       objc_hook_getClass _Nullable *_Nonnull previous);

#pragma mark - Classes

OBJC_EXPORT const char *_Nonnull class_getName(Class _Nullable cls);
OBJC_EXPORT BOOL class_isMetaClass(Class _Nullable cls);
OBJC_EXPORT Class _Nullable class_getSuperclass(Class _Nullable cls);
/// Returns the old superclass. Ivars do not move.
OBJC_EXPORT Class _Nonnull class_setSuperclass(Class _Nonnull cls, Class _Nonnull superclass)
    OBJC_DEPRECATED("not recommended");
/// The size of the isa and the ivars, rounded up to a word. `malloc_size` may be more.
OBJC_EXPORT size_t class_getInstanceSize(Class _Nullable cls);
OBJC_EXPORT int class_getVersion(Class _Nullable cls);
OBJC_EXPORT void class_setVersion(Class _Nullable cls, int version);

/// Starts a class and its metaclass. Returns Nil if the name is taken.
OBJC_EXPORT Class _Nullable objc_allocateClassPair(Class _Nullable superclass, const char *_Nonnull name,
                                                   size_t extraBytes);
/// Finishes a class from `objc_allocateClassPair`: it can now be found by name, and takes no more ivars.
OBJC_EXPORT void objc_registerClassPair(Class _Nonnull cls);
/// Frees a class from `objc_allocateClassPair`. It must have no instances or subclasses left.
OBJC_EXPORT void objc_disposeClassPair(Class _Nonnull cls);
/// A class with the same superclass, metaclass and ivars, and its own copy of the methods.
OBJC_EXPORT Class _Nonnull objc_duplicateClass(Class _Nonnull original, const char *_Nonnull name,
                                               size_t extraBytes);

#pragma mark - Ivars

/// Searches the class and its superclasses.
OBJC_EXPORT Ivar _Nullable class_getInstanceVariable(Class _Nullable cls, const char *_Nonnull name);
OBJC_EXPORT Ivar _Nullable class_getClassVariable(Class _Nullable cls, const char *_Nonnull name);
/// The ivars that the class itself declares.
OBJC_EXPORT Ivar _Nonnull *_Nullable class_copyIvarList(Class _Nullable cls, unsigned int *_Nullable count);
/// Works only before `objc_registerClassPair`. The alignment is given as a power of two.
OBJC_EXPORT BOOL class_addIvar(Class _Nullable cls, const char *_Nonnull name, size_t size,
                               uint8_t log2Alignment, const char *_Nullable types);

OBJC_EXPORT const char *_Nullable ivar_getName(Ivar _Nonnull ivar);
OBJC_EXPORT const char *_Nullable ivar_getTypeEncoding(Ivar _Nonnull ivar);
OBJC_EXPORT ptrdiff_t ivar_getOffset(Ivar _Nonnull ivar);

// A layout says which words of a class's own ivars are strong, or weak. Each byte has a number of words
// to skip in its high half, and a number of such references in its low half.
OBJC_EXPORT const uint8_t *_Nullable class_getIvarLayout(Class _Nullable cls);
OBJC_EXPORT const uint8_t *_Nullable class_getWeakIvarLayout(Class _Nullable cls);
OBJC_EXPORT void class_setIvarLayout(Class _Nullable cls, const uint8_t *_Nullable layout);
OBJC_EXPORT void class_setWeakIvarLayout(Class _Nullable cls, const uint8_t *_Nullable layout);

// These honour a strong or weak ivar. Where the class does not record the ownership, the value is stored
// unretained, or retained by the "WithStrongDefault" forms.
OBJC_EXPORT id _Nullable object_getIvar(id _Nullable object, Ivar _Nonnull ivar);
OBJC_EXPORT void object_setIvar(id _Nullable object, Ivar _Nonnull ivar, id _Nullable value);
OBJC_EXPORT void object_setIvarWithStrongDefault(id _Nullable object, Ivar _Nonnull ivar, id _Nullable value);
OBJC_EXPORT Ivar _Nullable object_getInstanceVariable(id _Nullable object, const char *_Nonnull name,
                                                      void *_Nullable *_Nullable value) OBJC_ARC_UNAVAILABLE;
OBJC_EXPORT Ivar _Nullable object_setInstanceVariable(id _Nullable object, const char *_Nonnull name,
                                                      void *_Nullable value) OBJC_ARC_UNAVAILABLE;
OBJC_EXPORT
Ivar _Nullable object_setInstanceVariableWithStrongDefault(id _Nullable object, const char *_Nonnull name,
                                                           void *_Nullable value) OBJC_ARC_UNAVAILABLE;

#pragma mark - Methods

// These search the superclasses too, and give `+resolveInstanceMethod:` or `+resolveClassMethod:` its turn.
OBJC_EXPORT Method _Nullable class_getInstanceMethod(Class _Nullable cls, SEL _Nonnull name);
OBJC_EXPORT Method _Nullable class_getClassMethod(Class _Nullable cls, SEL _Nonnull name);
OBJC_EXPORT BOOL class_respondsToSelector(Class _Nullable cls, SEL _Nonnull name);
/// What a send would run, which is `_objc_msgForward` if there is no such method.
OBJC_EXPORT IMP _Nullable class_getMethodImplementation(Class _Nullable cls, SEL _Nonnull name);
OBJC_EXPORT IMP _Nullable class_getMethodImplementation_stret(Class _Nullable cls, SEL _Nonnull name);

/// The methods of the class and its categories, without inherited ones. Class methods are the metaclass's.
OBJC_EXPORT Method _Nonnull *_Nullable class_copyMethodList(Class _Nullable cls,
                                                            unsigned int *_Nullable count);
/// Overrides an inherited method, but fails if the class itself has one of that name.
OBJC_EXPORT BOOL class_addMethod(Class _Nullable cls, SEL _Nonnull name, IMP _Nonnull imp,
                                 const char *_Nullable types);
/// Returns the class's own old implementation; if it has none, adds the method and returns NULL.
OBJC_EXPORT IMP _Nullable class_replaceMethod(Class _Nullable cls, SEL _Nonnull name, IMP _Nonnull imp,
                                              const char *_Nullable types);

OBJC_EXPORT SEL _Nonnull method_getName(Method _Nonnull method);
OBJC_EXPORT IMP _Nonnull method_getImplementation(Method _Nonnull method);
/// Returns the old implementation.
OBJC_EXPORT IMP _Nonnull method_setImplementation(Method _Nonnull method, IMP _Nonnull imp);
OBJC_EXPORT void method_exchangeImplementations(Method _Nonnull first, Method _Nonnull second);
OBJC_EXPORT struct objc_method_description *_Nonnull method_getDescription(Method _Nonnull method);

// Arguments 0 and 1 are `self` and `_cmd`.
OBJC_EXPORT const char *_Nullable method_getTypeEncoding(Method _Nonnull method);
OBJC_EXPORT unsigned int method_getNumberOfArguments(Method _Nonnull method);
OBJC_EXPORT char *_Nonnull method_copyReturnType(Method _Nonnull method);
OBJC_EXPORT char *_Nullable method_copyArgumentType(Method _Nonnull method, unsigned int index);
OBJC_EXPORT void method_getReturnType(Method _Nonnull method, char *_Nonnull buffer, size_t capacity);
OBJC_EXPORT void method_getArgumentType(Method _Nonnull method, unsigned int index, char *_Nullable buffer,
                                        size_t capacity);

/// An implementation that calls a copy of the block, which takes `self` and the arguments but no `_cmd`.
OBJC_EXPORT IMP _Nonnull imp_implementationWithBlock(id _Nonnull block);
OBJC_EXPORT id _Nullable imp_getBlock(IMP _Nonnull imp);
/// Releases the block. The implementation must not be called again.
OBJC_EXPORT BOOL imp_removeBlock(IMP _Nonnull imp);

OBJC_EXPORT BOOL sel_isEqual(SEL _Nonnull first, SEL _Nonnull second);

/// Sets the functions that a send jumps to when it finds no method.
OBJC_EXPORT void objc_setForwardHandler(void *_Nonnull handler, void *_Nonnull structReturnHandler);
/// Empties the method caches of a class and its subclasses, or with Nil of all classes.
OBJC_EXPORT void _objc_flush_caches(Class _Nullable cls) OBJC_DEPRECATED("not recommended");

#pragma mark - Properties

/// Searches the class and its superclasses.
OBJC_EXPORT objc_property_t _Nullable class_getProperty(Class _Nullable cls, const char *_Nonnull name);
/// The properties of the class and its categories, without inherited ones.
OBJC_EXPORT objc_property_t _Nonnull *_Nullable class_copyPropertyList(Class _Nullable cls,
                                                                       unsigned int *_Nullable count);
OBJC_EXPORT BOOL class_addProperty(Class _Nullable cls, const char *_Nonnull name,
                                   const objc_property_attribute_t *_Nullable attributes, unsigned int count);
OBJC_EXPORT void class_replaceProperty(Class _Nullable cls, const char *_Nonnull name,
                                       const objc_property_attribute_t *_Nullable attributes,
                                       unsigned int count);

OBJC_EXPORT const char *_Nonnull property_getName(objc_property_t _Nonnull property);
/// The attributes as one string, such as `T@"NSString",C,N,V_name`.
OBJC_EXPORT const char *_Nullable property_getAttributes(objc_property_t _Nonnull property);
OBJC_EXPORT objc_property_attribute_t *_Nullable property_copyAttributeList(objc_property_t _Nonnull property,
                                                                            unsigned int *_Nullable count);
OBJC_EXPORT char *_Nullable property_copyAttributeValue(objc_property_t _Nonnull property,
                                                        const char *_Nonnull attributeName);

#pragma mark - Protocols

OBJC_EXPORT Protocol *_Nullable objc_getProtocol(const char *_Nonnull name);
OBJC_EXPORT Protocol *
    __unsafe_unretained _Nonnull *_Nullable objc_copyProtocolList(unsigned int *_Nullable count);

/// Follows what protocols adopt, but unlike `+conformsToProtocol:` does not look at superclasses.
OBJC_EXPORT BOOL class_conformsToProtocol(Class _Nullable cls, Protocol *_Nullable protocol);
OBJC_EXPORT Protocol *
    __unsafe_unretained _Nonnull *_Nullable class_copyProtocolList(Class _Nullable cls,
                                                                   unsigned int *_Nullable count);
OBJC_EXPORT BOOL class_addProtocol(Class _Nullable cls, Protocol *_Nonnull protocol);

OBJC_EXPORT const char *_Nonnull protocol_getName(Protocol *_Nonnull protocol);
OBJC_EXPORT BOOL protocol_isEqual(Protocol *_Nullable protocol, Protocol *_Nullable other);
OBJC_EXPORT BOOL protocol_conformsToProtocol(Protocol *_Nullable protocol, Protocol *_Nullable other);

// The "get" functions search adopted protocols too; the lists hold only the protocol's own entries.
OBJC_EXPORT struct objc_method_description protocol_getMethodDescription(Protocol *_Nonnull protocol,
                                                                         SEL _Nonnull name, BOOL isRequired,
                                                                         BOOL isInstance);
OBJC_EXPORT objc_property_t _Nullable protocol_getProperty(Protocol *_Nonnull protocol,
                                                           const char *_Nonnull name, BOOL isRequired,
                                                           BOOL isInstance);
OBJC_EXPORT struct objc_method_description *_Nullable protocol_copyMethodDescriptionList(
    Protocol *_Nonnull protocol, BOOL isRequired, BOOL isInstance, unsigned int *_Nullable count);
OBJC_EXPORT objc_property_t _Nonnull *_Nullable protocol_copyPropertyList(Protocol *_Nonnull protocol,
                                                                          unsigned int *_Nullable count);
OBJC_EXPORT objc_property_t _Nonnull *_Nullable protocol_copyPropertyList2(Protocol *_Nonnull protocol,
                                                                           unsigned int *_Nullable count,
                                                                           BOOL isRequired, BOOL isInstance);
OBJC_EXPORT Protocol *
    __unsafe_unretained _Nonnull *_Nullable protocol_copyProtocolList(Protocol *_Nonnull protocol,
                                                                      unsigned int *_Nullable count);

/// Starts a protocol, which can be added to until it is registered. Returns nil if the name is taken.
OBJC_EXPORT Protocol *_Nullable objc_allocateProtocol(const char *_Nonnull name);
OBJC_EXPORT void objc_registerProtocol(Protocol *_Nonnull protocol);
OBJC_EXPORT void protocol_addMethodDescription(Protocol *_Nonnull protocol, SEL _Nonnull name,
                                               const char *_Nullable types, BOOL isRequired, BOOL isInstance);
OBJC_EXPORT void protocol_addProtocol(Protocol *_Nonnull protocol, Protocol *_Nonnull adopted);
OBJC_EXPORT void protocol_addProperty(Protocol *_Nonnull protocol, const char *_Nonnull name,
                                      const objc_property_attribute_t *_Nullable attributes,
                                      unsigned int count, BOOL isRequired, BOOL isInstance);

#pragma mark - Images

/// The paths of the executable and shared libraries that hold Objective-C.
OBJC_EXPORT const char *_Nonnull *_Nonnull objc_copyImageNames(unsigned int *_Nullable count);
OBJC_EXPORT const char *_Nonnull *_Nullable objc_copyClassNamesForImage(const char *_Nonnull path,
                                                                        unsigned int *_Nullable count);
/// The path of the image that defines the class, or NULL for a class made at run time.
OBJC_EXPORT const char *_Nullable class_getImageName(Class _Nullable cls);

/// Answers for `class_getImageName`. A hook that has no answer calls the one before it.
typedef BOOL (*objc_hook_getImageName)(Class _Nonnull cls, const char *_Nullable *_Nonnull result);
OBJC_EXPORT void objc_setHook_getImageName(objc_hook_getImageName _Nonnull hook,
                                           objc_hook_getImageName _Nullable *_Nonnull previous);

#pragma mark - Weak references and associated objects

/// The object in a weak variable, retained and autoreleased, or nil once it has begun to deallocate.
OBJC_EXPORT id _Nullable objc_loadWeak(id _Nullable *_Nonnull location);
OBJC_EXPORT id _Nullable objc_storeWeak(id _Nullable *_Nonnull location, id _Nullable object);

typedef OBJC_ENUM(uintptr_t, objc_AssociationPolicy){
    OBJC_ASSOCIATION_ASSIGN = 0,         OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3, OBJC_ASSOCIATION_RETAIN = 0x301,
    OBJC_ASSOCIATION_COPY = 0x303,
};

/// Attaches a value to the object until it is deallocated. Keys are compared as pointers; nil removes.
OBJC_EXPORT void objc_setAssociatedObject(id _Nonnull object, const void *_Nonnull key, id _Nullable value,
                                          objc_AssociationPolicy policy);
OBJC_EXPORT id _Nullable objc_getAssociatedObject(id _Nonnull object, const void *_Nonnull key);
OBJC_EXPORT void objc_removeAssociatedObjects(id _Nonnull object);

#pragma mark - Fast enumeration

/// Called by a for-in loop whose collection has changed. Without a handler it ends the program.
OBJC_EXPORT void objc_enumerationMutation(id _Nonnull collection);
OBJC_EXPORT void objc_setEnumerationMutationHandler(void (*_Nullable handler)(id _Nonnull collection));

#pragma mark - The characters of type encodings

#define _C_VOID 'v'
#define _C_BOOL 'B'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'

#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_CHARPTR '*'
#define _C_PTR '^'
#define _C_ATOM '%'
#define _C_UNDEF '?'

#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'
#define _C_UNION_B '('
#define _C_UNION_E ')'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_BFLD 'b'
#define _C_VECTOR '!'

// These come before a type and qualify it.
#define _C_CONST 'r'
#define _C_ATOMIC 'A'
#define _C_COMPLEX 'j'
#define _C_IN 'n'
#define _C_OUT 'o'
#define _C_INOUT 'N'
#define _C_BYCOPY 'O'
#define _C_BYREF 'R'
#define _C_ONEWAY 'V'
#define _C_GNUREGISTER '+'

#endif
