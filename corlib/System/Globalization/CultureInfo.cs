namespace System.Globalization;

[Flags]
public enum CompareOptions
{
    None = 0,
    IgnoreCase = 1,
    IgnoreNonSpace = 2,
    IgnoreSymbols = 4,
    IgnoreKanaType = 8,
    IgnoreWidth = 16,
    OrdinalIgnoreCase = 0x10000000,
    Ordinal = 0x40000000,
}

/// <summary>The invariant culture, or a copy of it with other symbols for numbers.</summary>
public class CultureInfo : IFormatProvider, ICloneable
{
    /// <summary>The current culture, if the program has set one other than the invariant.</summary>
    internal static CultureInfo Chosen;
    private NumberFormatInfo _numberFormat;

    public CultureInfo(string name)
    {
        Check.NotNull(name);
        if (name.Length > 0)
            throw NotInvariant(nameof(name), name);
    }

    public CultureInfo(string name, bool useUserOverride)
        : this(name) { }

    private static Exception NotInvariant(string parameter, string culture) =>
        new CultureNotFoundException(
            parameter,
            culture,
            "Only the invariant culture is supported in globalization-invariant mode. See https://aka.ms/GlobalizationInvariantMode for more information."
        );

    public static CultureInfo InvariantCulture =>
        field ??= new("") { IsReadOnly = true, _numberFormat = NumberFormatInfo.InvariantInfo };

    public static CultureInfo CurrentCulture
    {
        get => Chosen ?? InvariantCulture;
        set
        {
            Check.NotNull(value);
            Chosen = (object)value == InvariantCulture ? null : value;
        }
    }

    public static CultureInfo CurrentUICulture
    {
        get => field ?? InvariantCulture;
        set
        {
            Check.NotNull(value);
            field = value;
        }
    }

    public static CultureInfo DefaultThreadCurrentCulture
    {
        get;
        set
        {
            field = value;
            CurrentCulture = value ?? InvariantCulture;
        }
    }

    public static CultureInfo DefaultThreadCurrentUICulture { get; set; }

    public static CultureInfo GetCultureInfo(string name) => name == "" ? InvariantCulture : new(name);

    public static CultureInfo GetCultureInfo(int culture) =>
        culture == InvariantCulture.LCID
            ? InvariantCulture
            : throw NotInvariant(nameof(culture), $"{culture} (0x{culture:x4})");

    public static CultureInfo CreateSpecificCulture(string name) => new(name);

    public static CultureInfo InstalledUICulture => InvariantCulture;

    public static CultureInfo[] GetCultures(CultureTypes types) => [InvariantCulture];

    public static CultureInfo ReadOnly(CultureInfo ci) =>
        ci.IsReadOnly ? ci : new("") { IsReadOnly = true, _numberFormat = NumberFormatInfo.ReadOnly(ci.NumberFormat) };

    public bool IsReadOnly { get; private init; }
    public virtual string Name => "";
    public virtual string EnglishName => "Invariant Language (Invariant Country)";
    public virtual string DisplayName => EnglishName;
    public virtual string NativeName => EnglishName;
    public virtual string TwoLetterISOLanguageName => "iv";
    public virtual string ThreeLetterISOLanguageName => "ivl";
    public virtual int LCID => 127;
    public virtual bool IsNeutralCulture => false;
    public virtual CultureInfo Parent => InvariantCulture;
    public virtual CompareInfo CompareInfo => CompareInfo.Invariant;
    public virtual DateTimeFormatInfo DateTimeFormat => DateTimeFormatInfo.InvariantInfo;
    public virtual Calendar Calendar => DateTimeFormat.Calendar;
    public virtual TextInfo TextInfo => TextInfo.Invariant;

    public virtual NumberFormatInfo NumberFormat
    {
        get => _numberFormat ??= new();
        set
        {
            Check.NotNull(value);
            _numberFormat = IsReadOnly ? throw new InvalidOperationException("Instance is read-only.") : value;
        }
    }

    public virtual object GetFormat(Type formatType) =>
        formatType == typeof(NumberFormatInfo) ? NumberFormat
        : formatType == typeof(DateTimeFormatInfo) ? DateTimeFormat
        : null;

    public virtual object Clone() => new CultureInfo("") { _numberFormat = (NumberFormatInfo)NumberFormat.Clone() };

    public override bool Equals(object value) => value is CultureInfo;

    public override int GetHashCode() => Name.GetHashCode();

    public override string ToString() => Name;
}

[Flags]
public enum CultureTypes
{
    NeutralCultures = 1,
    SpecificCultures = 2,
    InstalledWin32Cultures = 4,
    AllCultures = 7,
}

public class CultureNotFoundException(string paramName, string invalidCultureName, string message)
    : ArgumentException(message, paramName)
{
    public virtual string InvalidCultureName => invalidCultureName;
    public override string Message => $"{base.Message}\n{invalidCultureName} is an invalid culture identifier.";
}
