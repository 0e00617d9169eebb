#include "vm/jdk/common/apart.h"

#include <algorithm>
#include <forward_list>
#include <unordered_map>

#include "vm/jdk/common/patterns.h"
#include "vm/runtime/classes/origin.h"

namespace peep::vm {
namespace {

// Never destroyed, since threads may still run while the process exits.
auto& apart_by_class() {
  static auto& patterns = *new std::unordered_map<std::string_view, std::forward_list<MethodPattern>>;
  return patterns;
}

// Paths and URLs. Opening a file is here, and reading or writing it is not.
const ApartMethods on_paths[] = {
    {"com/sun/org/apache/xerces/internal/impl/XMLEntityManager", {"expandSystemId"}},
    {"java/io/DeleteOnExitHook", {"add"}},
    // Its native methods encode a path in Java, unless it is ASCII.
    {"java/io/File", {"<init>",          "getName",      "getParent", "getAbsolutePath", "isInvalid",      "toURI",
                      "toURL",           "toPath",       "can*",      "exists",          "isDirectory",    "isFile",
                      "isHidden",        "lastModified", "length",    "createNewFile",   "createTempFile", "delete",
                      "mkdir",           "renameTo",     "set*",      "normalizedList",  "getCanonical*",  "*Space",
                      "getAbsoluteFile", "getParentFile"}},
    {"java/io/FileInputStream", {"open"}},
    {"java/io/FileOutputStream", {"open"}},
    {"java/io/RandomAccessFile", {"open"}},
    {"java/io/UnixFileSystem", {"compare", "hashCode"}},
    // An exception that wraps another takes that one's text as its message, which may name a file.
    {"java/lang/Throwable", {"<init>:(Ljava/lang/Throwable;)V"}},
    {"java/net/URI",
     {"<init>:(Ljava/lang/String;*", "normalize", "resolve", "relativize", "decode", "toString", "toASCIIString",
      "getRawSchemeSpecificPart", "equals", "hashCode", "compareTo"}},
    {"java/net/URISyntaxException", {"getMessage"}},
    {"java/net/URL", {"<init>", "getURLStreamHandler"}},
    {"java/net/URLClassLoader", {"findResource*", "close"}},
    {"java/net/URLStreamHandler", {"toExternalForm", "hashCode", "equals", "sameFile"}},
    {"java/nio/file/FileSystemException", {"getMessage"}},
    {"java/nio/file/InvalidPathException", {"getMessage"}},
    {"java/nio/file/TempFileHelper", {"generatePath"}},
    {"java/nio/file/spi/FileSystemProvider", {"installedProviders"}},
    {"java/util/ResourceBundle", {"getBundleImpl"}},
    // A jar's streams and inflaters are kept in tables that class loading uses too.
    {"java/util/zip/ZipFile", {"getInputStream"}},
    {"java/util/zip/ZipFile$Source", {"get", "release"}},
    {"java/util/zip/ZipFile$ZipFileInflaterInputStream", {"close"}},
    {"java/util/zip/ZipFile$ZipFileInputStream", {"close"}},
    {"jdk/internal/loader/URLClassPath", {"<init>"}},
    {"jdk/internal/loader/URLClassPath$1", {"next"}},
    {"jdk/nio/zipfs/ZipFileSystemProvider", {"uriToPath", "getPath"}},
    {"jdk/nio/zipfs/ZipPath", {"toUri"}},
    {"sun/net/www/MimeTable", {"findByFileName"}},
    {"sun/net/www/ParseUtil", {"decode", "encodePath", "fileToEncodedURL"}},
    {"sun/net/www/protocol/file/FileURLConnection", {"initializeHeaders"}},
    {"sun/net/www/protocol/file/Handler", {"openConnection"}},
    {"sun/net/www/protocol/jar/Handler", {"openConnection", "hashCode", "sameFile"}},
    {"sun/net/www/protocol/jar/JarFileFactory", {"close"}},
    {"sun/net/www/protocol/jar/JarURLConnection", {"connect"}},
    {"sun/nio/fs/NativeBuffers", {"asNativeBuffer", "getNativeBuffer*", "releaseNativeBuffer"}},
    // Like toUnixMode, it walks a set that is ordered by identity hashes.
    {"sun/nio/fs/UnixChannelFactory$Flags", {"toFlags"}},
    {"sun/nio/fs/UnixFileModeAttribute", {"toUnixMode"}},
    {"sun/nio/fs/UnixFileSystem", {"getPath"}},
    {"sun/nio/fs/UnixFileSystemProvider", {"readSymbolicLink", "getFileStore"}},
    {"sun/nio/fs/UnixNativeDispatcher", {"copyToNativeBuffer"}},
    {"sun/nio/fs/UnixPath",
     {"encode", "initOffsets", "getFileName", "getParent", "getName", "subpath", "resolve", "relativize", "normalize",
      "startsWith", "endsWith", "compareTo", "equals", "hashCode", "toString", "toRealPath",
      "getByteArrayForSysCalls"}},
    {"sun/nio/fs/UnixUriUtils", {"fromUri", "toUri"}},
};

// Tables that loading, linking and reflection share. A hit is apart too, since it may be another's miss that made it
// one.
const ApartMethods on_shared_tables[] = {
    {"java/io/ObjectStreamClass", {"lookup", "getSerialVersionUID", "getClassDataLayout"}},
    {"java/io/ObjectStreamClass$RecordSupport", {"deserializationCtr"}},
    {"java/lang/Class",
     {"getName", "getSimpleName", "getCanonicalName", "getPackageName", "getPackage", "getProtectionDomain",
      "getInterfaces:(Z*", "privateGet*", "getGenericInfo", "annotationData", "getEnumConstantsShared",
      "enumConstantDirectory", "getRecordComponents"}},
    {"java/lang/ClassLoader", {"definePackage", "getDefinedPackage*", "getPackage*", "defineClass"}},
    {"java/lang/ClassValue", {"initializeMap", "makeEntry"}},
    {"java/lang/Package", {"getPackageInfo"}},
    {"java/lang/invoke/CallSite", {"<init>", "makeDynamicInvoker"}},
    {"java/lang/invoke/DirectMethodHandle", {"ensureInitialized"}},
    {"java/lang/invoke/Invokers", {"spreadInvoker"}},
    {"java/lang/invoke/LambdaMetafactory", {"*etafactory"}},
    {"java/lang/invoke/MemberName", {"expandFromVM"}},
    {"java/lang/invoke/MethodHandle", {"as*", "bindTo", "withVarargs"}},
    {"java/lang/invoke/MethodHandleProxies", {"asInterfaceInstance"}},
    {"java/lang/invoke/MethodHandles", {"*:*)Ljava/lang/invoke/MethodHandle;", "*:*)Ljava/lang/invoke/VarHandle;"}},
    {"java/lang/invoke/MethodHandles$Lookup", {"find*", "unreflect*", "bind", "revealDirect", "define*"}},
    {"java/lang/invoke/MethodType",
     {"makeImpl", "toMethodDescriptorString", "genericMethodType", "wrap", "unwrap", "invokers"}},
    {"java/lang/invoke/VarForm", {"resolveMemberName"}},
    {"java/lang/invoke/VarHandle", {"toMethodHandle", "accessModeType"}},
    {"java/lang/reflect/AccessibleObject", {"verifyAccess"}},
    {"java/lang/reflect/Constructor", {"acquire*", "getGenericInfo"}},
    {"java/lang/reflect/Executable", {"declaredAnnotations"}},
    {"java/lang/reflect/Field", {"declaredAnnotations", "acquire*", "getGenericInfo"}},
    {"java/lang/reflect/Method", {"acquire*", "getGenericInfo"}},
    {"java/lang/reflect/Proxy", {"getProxyConstructor"}},
    {"jdk/internal/loader/AbstractClassLoaderValue", {"get", "putIfAbsent", "computeIfAbsent"}},
    {"sun/reflect/annotation/AnnotationInvocationHandler", {"getMemberMethods"}},
    {"sun/reflect/annotation/AnnotationParser", {"toArray", "annotationForMap"}},
    {"sun/reflect/annotation/AnnotationType", {"getInstance"}},
    {"sun/reflect/generics/reflectiveObjects/TypeVariableImpl", {"getBounds"}},
    {"sun/reflect/generics/reflectiveObjects/WildcardTypeImpl", {"getUpperBounds", "getLowerBounds"}},
    {"sun/reflect/generics/repository/ClassRepository", {"getSuper*"}},
    {"sun/reflect/generics/repository/ConstructorRepository", {"getParameterTypes", "getExceptionTypes"}},
    {"sun/reflect/generics/repository/FieldRepository", {"getGenericType"}},
    {"sun/reflect/generics/repository/GenericDeclRepository", {"getTypeParameters"}},
    {"sun/reflect/generics/repository/MethodRepository", {"getReturnType"}},
};

// One-time set-up. Where one method both fills a cache and reads it, the reading is apart too.
const ApartMethods on_first_use[] = {
    {"com/sun/org/apache/xml/internal/serializer/OutputPropertiesFactory", {"getDefaultMethodProperties"}},
    {"com/sun/xml/internal/stream/Entity$ScannedEntity", {"<init>"}},
    {"java/lang/ModuleLayer", {"getServicesCatalog", "layers"}},
    {"java/lang/System$LoggerFinder", {"accessProvider"}},
    {"java/math/BigDecimal", {"expandBigIntegerTenPowers"}},
    {"java/math/BigInteger", {"getRadixConversionCache"}},
    {"java/nio/charset/Charset", {"lookup", "defaultCharset"}},
    {"java/security/Provider", {"getService"}},
    {"java/security/Provider$Service", {"getDefaultConstructor", "getImplClass", "hasKeyAttributes"}},
    {"java/text/Collator", {"getInstance"}},
    {"java/text/DateFormatSymbols", {"initializeData"}},
    {"java/text/DecimalFormatSymbols", {"initializeCurrency"}},
    {"java/text/SimpleDateFormat", {"initialize"}},
    {"java/time/ZoneOffset", {"ofTotalSeconds"}},
    {"java/time/format/DateTimeFormatterBuilder$LocalizedPrinterParser", {"formatter"}},
    {"java/time/format/DateTimeFormatterBuilder$ZoneIdPrinterParser", {"getTree"}},
    {"java/time/format/DateTimeFormatterBuilder$ZoneTextPrinterParser", {"getDisplayName", "getTree"}},
    {"java/time/format/DateTimeTextProvider", {"findStore"}},
    {"java/time/temporal/WeekFields", {"of"}},
    {"java/time/zone/TzdbZoneRulesProvider", {"provideRules"}},
    {"java/time/zone/ZoneRules", {"findTransitionArray"}},
    {"java/util/Calendar", {"setWeekCountData"}},
    {"java/util/Currency", {"getInstance:(Ljava/lang/String;II*"}},
    {"java/util/Locale", {"toLanguageTag", "getFormatLocale", "getDisplayLocale", "getInstance"}},
    {"java/util/TimeZone", {"setDefaultZone", "toZoneId0"}},
    {"java/util/logging/Level", {"computeLocalizedLevelName"}},
    {"java/util/logging/LogManager",
     {"demandLogger", "demandSystemLogger", "ensureLogManagerInitialized", "initializeGlobalHandlers"}},
    {"javax/crypto/Cipher$Transform", {"matches"}},
    {"javax/crypto/JceSecurity", {"getVerificationResult"}},
    {"javax/xml/datatype/FactoryFinder", {"find"}},
    {"javax/xml/parsers/FactoryFinder", {"find"}},
    {"javax/xml/stream/FactoryFinder", {"find"}},
    {"javax/xml/transform/FactoryFinder", {"find"}},
    {"jdk/internal/jimage/ImageBufferCache", {"releaseBuffer", "getBuffer"}},
    {"jdk/internal/logger/LazyLoggers", {"accessLoggerFinder"}},
    {"jdk/internal/logger/LazyLoggers$LazyLoggerAccessor", {"wrapped", "platform"}},
    {"jdk/internal/math/FloatingDecimal", {"getBinaryToASCIIBuffer"}},
    {"sun/nio/ch/Util", {"getTemporaryDirectBuffer"}},
    {"sun/nio/cs/ThreadLocalCoders$Cache", {"forName"}},
    {"sun/nio/fs/MimeTypesFileTypeDetector", {"loadMimeTypes"}},
    {"sun/security/jca/JCAUtil", {"getDefSecureRandom"}},
    {"sun/security/jca/ProviderConfig", {"getProvider"}},
    {"sun/security/provider/NativePRNG$RandomIO", {"getMixRandom"}},
    {"sun/util/calendar/ZoneInfoFile", {"getZoneInfo0"}},
    {"sun/util/cldr/CLDRCalendarDataProviderImpl", {"findValue"}},
    {"sun/util/locale/BaseLocale", {"getInstance"}},
    {"sun/util/locale/provider/JRELocaleProviderAdapter", {"getLocaleResources", "*Provider"}},
    {"sun/util/locale/provider/LocaleProviderAdapter", {"getAdapter", "forType"}},
    {"sun/util/locale/provider/LocaleResources", {"get*"}},
    {"sun/util/locale/provider/LocaleServiceProviderPool", {"getPool", "findProviders", "getLookupLocales"}},
    {"sun/util/locale/provider/TimeZoneNameUtility", {"getZoneStrings", "retrieveDisplayNamesImpl"}},
};

bool are_thread_local_tables_apart = false;
const MethodPattern on_thread_local_tables[] = {
    {"java/lang/ThreadLocal", "createMap"},
    {"java/lang/ThreadLocal", "createInheritedMap"},
    {"java/lang/InheritableThreadLocal", "createMap"},
    {"java/lang/ThreadLocal$ThreadLocalMap", "getEntry"},
    {"java/lang/ThreadLocal$ThreadLocalMap", "set"},
    {"java/lang/ThreadLocal$ThreadLocalMap", "remove"},
};

}  // namespace

void count_thread_local_tables_apart() { are_thread_local_tables_apart = true; }

ApartMethods::ApartMethods(ClassName owner, std::initializer_list<std::string_view> methods) {
  auto& patterns = apart_by_class()[owner.text];
  for (const std::string_view method : methods) {
    const size_t split = method.find(':');
    patterns.emplace_front(owner, method.substr(0, split),
                           split != std::string_view::npos ? method.substr(split + 1) : "*");
  }
}

bool ApartMethods::contain(const Method& method) {
  if (are_thread_local_tables_apart && matches_any(on_thread_local_tables, method)) return true;
  const auto& by_class = apart_by_class();
  const auto listed = by_class.find(method.owner->name);
  if (listed == by_class.end() || method.is(acc::kNative)) return false;
  const Origin* origin = method.owner->origin;
  return origin != nullptr && origin->maker == Origin::Maker::jdk && matches_any(listed->second, method);
}

}  // namespace peep::vm
