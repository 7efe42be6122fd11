// Writes the tables in this folder from the Unicode CLDR data in the system's ICU:
//     clang++ -std=c++17 extract.cpp -licui18n -licuuc -o /tmp/extract && /tmp/extract

#include <fstream>
#include <map>
#include <sstream>
#include <unicode/decimfmt.h>
#include <unicode/dtfmtsym.h>
#include <unicode/dtptngen.h>
#include <unicode/rbnf.h>
#include <unicode/reldatefmt.h>
#include <unicode/smpdtfmt.h>
#include <unicode/tznames.h>
#include <unicode/ucurr.h>
#include <unicode/ulocdata.h>

using namespace icu;
using std::string;
using Table = std::map<string, string>;

static UErrorCode status = U_ZERO_ERROR;
static const char *const Locales = "en_US en_US_POSIX en_GB en_AU en_CA en_IN zh_CN zh_TW zh_HK ja_JP ko_KR "
                                   "de_DE de_CH fr_FR fr_CA es_ES es_MX it_IT pt_BR pt_PT ru_RU nl_NL";
static const char *const Skeletons =
    "y yM yMd yMEd yMMM yMMMd yMMMEd yMMMM yMMMMd yMMMMEd M Md MEd MMM MMMd MMMEd MMMM MMMMd MMMMEd d Ed E "
    "yMMMMEEEEd MMMMEEEEd GyMMMMd Gy GyMd GyMMM GyMMMd GyMMMEd yQQQ yQQQQ j h H hm Hm hms Hms ms hmv Hmv "
    "hmsv Hmsv Ehm EHm Ehms EHms";
static const string CommonZones = " GMT America_Pacific America_Mountain America_Central America_Eastern "
                                  "Europe_Western Europe_Central Europe_Eastern Moscow India China Taipei "
                                  "Hong_Kong Japan Korea Australia_Eastern Brasilia ";

static string text(const UnicodeString &value) {
    string result;
    return value.isBogus() ? result : value.toUTF8String(result);
}

template <typename Item> static string list(int count, Item item) {
    string result;
    for (int index = 0; index < count; index++)
        result += (index ? "\t" : "") + text(item(index));
    return result;
}

static UnicodeString pattern(const Locale &locale, int date, int time) {
    UnicodeString result;
    auto format =
        DateFormat::createDateTimeInstance(DateFormat::EStyle(date), DateFormat::EStyle(time), locale);
    return static_cast<SimpleDateFormat *>(format)->toPattern(result);
}

static void addDates(Table &table, const Locale &locale) {
    using Symbols = DateFormatSymbols;
    Symbols symbols(locale, status);
    int count;
    auto add = [&](const string &key, const UnicodeString *names, int first = 0) {
        table[key] = list(count - first, [&](int index) { return names[first + index]; });
    };
    add("eras", symbols.getEras(count));
    add("eras.wide", symbols.getEraNames(count));
    add("eras.narrow", symbols.getNarrowEras(count));
    add("periods", symbols.getAmPmStrings(count));
    for (auto context : {Symbols::FORMAT, Symbols::STANDALONE}) {
        for (auto width : {Symbols::ABBREVIATED, Symbols::WIDE, Symbols::NARROW, Symbols::SHORT}) {
            const char *widths[] = {"", ".wide", ".narrow", ".short"};
            string suffix = string(context == Symbols::FORMAT ? "" : ".alone") + widths[width];
            add("weekdays" + suffix, symbols.getWeekdays(count, context, width), 1);
            if (width != Symbols::SHORT)
                add("months" + suffix, symbols.getMonths(count, context, width));
            if (width <= Symbols::WIDE)
                add("quarters" + suffix, symbols.getQuarters(count, context, width));
        }
    }
    table["date"] = list(4, [&](int style) { return pattern(locale, 3 - style, -1); });
    table["time"] = list(4, [&](int style) { return pattern(locale, -1, 3 - style); });
    auto generator = DateTimePatternGenerator::createInstance(locale, status);
    table["date+time"] =
        list(4, [&](int style) { return generator->getDateTimeFormat(UDateFormatStyle(3 - style), status); });
    std::istringstream skeletons(Skeletons);
    for (string skeleton; skeletons >> skeleton;)
        table["skeleton." + skeleton] = text(generator->getBestPattern(skeleton.c_str(), status));
    RelativeDateTimeFormatter relative(locale, nullptr, UDAT_STYLE_LONG,
                                       UDISPCTX_CAPITALIZATION_FOR_BEGINNING_OF_SENTENCE, status);
    table["days"] = list(3, [&](int index) {
        UnicodeString name;
        return relative.format(index - 1, UDAT_REL_UNIT_DAY, name, status);
    });
}

static void addZones(Table &table, const Locale &locale) {
    auto names = TimeZoneNames::createInstance(locale, status);
    const UTimeZoneNameType types[] = {UTZNM_LONG_STANDARD,  UTZNM_LONG_DAYLIGHT,  UTZNM_LONG_GENERIC,
                                       UTZNM_SHORT_STANDARD, UTZNM_SHORT_DAYLIGHT, UTZNM_SHORT_GENERIC};
    UnicodeString name;
    auto groups = names->getAvailableMetaZoneIDs(status);
    while (auto group = groups->snext(status)) {
        if (locale.getLanguage() == string("en") ||
            CommonZones.find(" " + text(*group) + " ") != string::npos)
            table["zone." + text(*group)] =
                list(6, [&](int type) { return names->getMetaZoneDisplayName(*group, types[type], name); });
    }
    for (string zone : {"Etc/UTC", "Europe/London", "Europe/Dublin"})
        table["zone." + zone] = list(6, [&](int type) {
            return names->getDisplayName(zone.c_str(), types[type], Calendar::getNow(), name);
        });
}

static void addNumbers(Table &table, const Locale &locale) {
    using Symbols = DecimalFormatSymbols;
    Symbols symbols(locale, status);
    const Symbols::ENumberFormatSymbol kinds[] = {
        Symbols::kDecimalSeparatorSymbol, Symbols::kGroupingSeparatorSymbol, Symbols::kMinusSignSymbol,
        Symbols::kPlusSignSymbol,         Symbols::kPercentSymbol,           Symbols::kPerMillSymbol,
        Symbols::kExponentialSymbol,      Symbols::kInfinitySymbol,          Symbols::kNaNSymbol};
    table["signs"] = list(9, [&](int index) { return symbols.getSymbol(kinds[index]); });
    const UNumberFormatStyle styles[] = {UNUM_DECIMAL, UNUM_CURRENCY, UNUM_PERCENT, UNUM_CURRENCY_ACCOUNTING,
                                         UNUM_SCIENTIFIC};
    table["numbers"] = list(5, [&](int index) {
        UnicodeString result;
        auto format = NumberFormat::createInstance(locale, styles[index], status);
        return static_cast<DecimalFormat *>(format)->toPattern(result);
    });
    RuleBasedNumberFormat ordinal(URBNF_ORDINAL, locale, status);
    table["ordinals"] = list(2, [&](int index) {
        UnicodeString result;
        return ordinal.format(index + 1, result).findAndReplace(UnicodeString(u'1' + index), "#");
    });
    auto currencies = ucurr_openISOCurrencies(UCURR_COMMON | UCURR_NON_DEPRECATED, &status);
    while (auto code = uenum_unext(currencies, nullptr, &status)) {
        int length;
        auto symbol = ucurr_getName(code, locale.getName(), UCURR_SYMBOL_NAME, nullptr, &length, &status);
        table["currency." + text(code)] = text(UnicodeString(symbol, length));
    }
}

static void addNames(Table &table, const Locale &locale) {
    UnicodeString name;
    for (auto code = Locale::getISOLanguages(); *code; code++)
        if (string(*code).size() == 2)
            table["language." + string(*code)] = text(Locale(*code).getDisplayLanguage(locale, name));
    for (auto code = Locale::getISOCountries(); *code; code++)
        table["region." + string(*code)] = text(Locale("", *code).getDisplayCountry(locale, name));
    auto data = ulocdata_open(locale.getName(), &status);
    table["quotes"] = list(4, [&](int index) {
        UChar mark[8];
        ulocdata_getDelimiter(data, ULocaleDataDelimiterType(index), mark, 8, &status);
        return UnicodeString(mark);
    });
}

/// The first locale of a language has every row, and the others only those that differ from it.
static void writeLocales() {
    std::map<string, Table> firsts;
    std::istringstream names(Locales);
    for (string name; names >> name;) {
        Locale locale(name.c_str());
        Table table;
        for (auto add : {addDates, addZones, addNumbers, addNames})
            add(table, locale);
        Table &first = firsts[locale.getLanguage()];
        std::ofstream file(name + ".tsv");
        for (auto &[key, value] : table)
            if (first.empty() ? key != "currency." + value : first[key] != value)
                file << key << '\t' << value << '\n';
        if (first.empty())
            first = table;
    }
}

static void writeWorld() {
    std::ofstream file("world.tsv");
    for (auto code = Locale::getISOCountries(); *code; code++) {
        Locale locale("en", *code);
        auto calendar = Calendar::createInstance(locale, status);
        UChar currency[4] = {};
        UErrorCode ignored = U_ZERO_ERROR;
        ucurr_forLocale(locale.getName(), currency, 4, &ignored);
        file << "region." << *code << '\t' << calendar->getFirstDayOfWeek(status) << '\t'
             << int(calendar->getMinimalDaysInFirstWeek()) << '\t' << text(currency) << '\n';
    }
    auto currencies = ucurr_openISOCurrencies(UCURR_COMMON | UCURR_NON_DEPRECATED, &status);
    while (auto code = uenum_unext(currencies, nullptr, &status))
        file << "currency." << text(code) << '\t' << ucurr_getDefaultFractionDigits(code, &status) << '\n';
    auto names = TimeZoneNames::createInstance(Locale::getUS(), status);
    auto zones = TimeZone::createEnumeration(status);
    while (auto zone = zones->snext(status)) {
        UnicodeString canonical, group;
        TimeZone::getCanonicalID(*zone, canonical, status);
        bool hasOwnNames =
            canonical == "Etc/UTC" || canonical == "Europe/London" || canonical == "Europe/Dublin";
        names->getMetaZoneID(canonical, Calendar::getNow(), group);
        if (hasOwnNames || !text(group).empty())
            file << "zone." << text(*zone) << '\t' << text(hasOwnNames ? canonical : group) << '\n';
    }
}

int main() {
    writeLocales();
    writeWorld();
    return U_FAILURE(status);
}
