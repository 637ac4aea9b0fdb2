namespace System;

/// <summary>Reads a date and a time in no given format, as `DateTime.Parse` does in the invariant culture.</summary>
internal struct DateGuesser(string text)
{
    private const int MostDigits = 8;
    private const int FractionDigits = 7;

    public DateFields Fields;
    public int? UnknownWordAt;

    private int _at;

    /// <summary>The parts of the date so far: `Y` for a number of three digits or more, `N` for a shorter one, `M` for a month's name.</summary>
    private string _layout = "";

    /// <summary>The values of the `N`s.</summary>
    private InlineArray3<int> _numbers;
    private int _count;

    /// <summary>Something else has come after the date, which can then have no more parts.</summary>
    private bool _isDateClosed;

    private readonly char Next => _at < text.Length ? text[_at] : '\0';

    public bool Read()
    {
        while (SkipSpaces() < text.Length)
            if (
                !(
                    char.IsAsciiDigit(Next) ? ReadNumber()
                    : char.IsLetter(Next) ? ReadWord()
                    : ReadMark()
                )
            )
                return false;
        if (Fields.IsAfternoon is { } isLate && (!Fields.HasTime || (!isLate && Fields.Hour > 12)))
            return false;
        // .NET takes the numbers of half a date for those of the time that follows, in ways that are not matched here.
        if (_isDateClosed && _layout is "N" or "MN" or "NM" or "YM" or "MY" or "YN" or "NY")
            throw Engine.Lacks($"System.DateTime::Parse for a time after only part of a date, as in '{text}'");
        return (_layout != "" || Fields.HasTime) && PlaceDate();
    }

    private int SkipSpaces()
    {
        while (char.IsWhiteSpace(Next))
            _at++;
        return _at;
    }

    private bool Take(char mark)
    {
        SkipSpaces();
        return Next == mark && ++_at > 0;
    }

    /// <summary>-1 if there is no number, or one that is too long.</summary>
    private int Number(out int digits)
    {
        int value = 0;
        SkipSpaces();
        for (digits = 0; char.IsAsciiDigit(Next); digits++)
            value = value * 10 + text[_at++] - '0';
        return digits is 0 or > MostDigits ? -1 : value;
    }

    private readonly ReadOnlySpan<char> Word()
    {
        int end = _at;
        while (end < text.Length && char.IsLetter(text[end]))
            end++;
        return text.AsSpan(_at..end);
    }

    private static bool Is(ReadOnlySpan<char> word, string name) =>
        word.Equals(name, StringComparison.OrdinalIgnoreCase);

    private static int IndexIn(string[] names, ReadOnlySpan<char> word)
    {
        for (int i = 0; i < names.Length; i++)
            if (Is(word, names[i]) || Is(word, TimePattern.Abridged(names[i], 3)))
                return i;
        return -1;
    }

    private bool ReadNumber()
    {
        int value = Number(out int digits);
        bool hasMinutes = Take(':');
        if (value < 0 || (hasMinutes && digits > 2))
            return false;
        if (hasMinutes || (digits <= 2 && (Is(Word(), "AM") || Is(Word(), "PM"))))
            return ReadTime(value, hasMinutes);
        if (digits > 2)
            Fields.Year = value;
        else if (_count < 3)
            _numbers[_count++] = value;
        return AddToDate(digits > 2 ? 'Y' : 'N');
    }

    private bool AddToDate(char part)
    {
        _layout = Scratch.Join(_layout, Scratch.Of(part));
        // After a whole date, a dash may be the sign of an offset.
        _ = Take('/') || Take('.') || (_layout.Length < 3 && Take('-'));
        return _layout.Length <= 3 && !_isDateClosed;
    }

    private bool ReadTime(int hour, bool hasMinutes)
    {
        if (Fields.HasTime)
            return false;
        (Fields.HasTime, Fields.Hour, _isDateClosed) = (true, hour, _layout != "");
        if (!hasMinutes)
            return true;
        Fields.Minute = Number(out int digits);
        if (digits is 0 or > 2 || !Take(':'))
            return digits is 1 or 2;
        Fields.Second = Number(out digits);
        return digits is 1 or 2 && (Next is not ('.' or ',') || ReadFraction());
    }

    private bool ReadFraction()
    {
        int digits = 0;
        bool isComma = Next == ',';
        for (_at++; char.IsAsciiDigit(Next); _at++, digits++)
            if (digits < FractionDigits)
                Fields.Fraction += (Next - '0') * (int)Math.Pow(10, FractionDigits - 1 - digits);
            else if (digits == FractionDigits && Next >= '5')
                Fields.Fraction++;
        return digits > 0 || isComma;
    }

    private bool ReadWord()
    {
        int start = _at;
        ReadOnlySpan<char> word = Word();
        _at += word.Length;
        if (IndexIn(TimePattern.MonthNames, word) is >= 0 and var month)
            return SetOnce(ref Fields.Month, month + 1) && AddToDate('M');
        if (IndexIn(Enum.GetNames<DayOfWeek>(), word) is >= 0 and var weekday)
            return SetOnce(ref Fields.Weekday, weekday);
        if (Is(word, "AM") || Is(word, "PM"))
            return SetOnce(ref Fields.IsAfternoon, Is(word, "PM"));
        if (Is(word, "Z") || Is(word, "GMT"))
            return Fields.IsUniversal = SetOnce(ref Fields.OffsetMinutes, 0);
        if (Is(word, "T") && _layout != "")
            return _layout == "YNN" && text.AsSpan(0, start).Count('-') == 2 && ReadIsoTime();
        // A whole date is judged before what follows it.
        if (_layout.Length < 3 || (PlaceDate() && Fields.HasRealDate))
            UnknownWordAt = start;
        return false;
    }

    /// <summary>After a `T`, each part has two digits, and only a zone may follow.</summary>
    private bool ReadIsoTime()
    {
        int hour = Number(out int digits),
            minutesAt = _at;
        if (digits != 2 || !Take(':') || !ReadTime(hour, hasMinutes: true))
            return false;
        ReadOnlySpan<char> rest = text.AsSpan(minutesAt.._at).TrimEnd();
        SkipSpaces();
        return (rest.Length is 3 or 6 || (rest.Length > 6 && rest[6] == '.')) && (Word().IsEmpty || Is(Word(), "Z"));
    }

    private static bool SetOnce<T>(ref T? part, T value)
        where T : struct => part is null && (part = value) is not null;

    private bool ReadMark()
    {
        char mark = text[_at++];
        return mark is '+' or '-'
            ? ReadOffset(mark == '+' ? 1 : -1)
            : mark is ',' or '.' || (mark == '/' && Fields.HasTime);
    }

    private bool ReadOffset(int sign)
    {
        int hours = Number(out int digits);
        int minutes =
            digits > 2 ? hours % 100
            : Take(':') ? Number(out _)
            : 0;
        return digits is > 0 and <= 4
            && minutes is >= 0 and < 60
            && SetOnce(ref Fields.OffsetMinutes, sign * (60 * (digits > 2 ? hours / 100 : hours) + minutes));
    }

    private static int FullYear(int year) => year + (year < 50 ? 2000 : 1900);

    private bool PlaceDate()
    {
        var (first, second, third) = (_numbers[0], _numbers[1], _numbers[2]);
        switch (_layout)
        {
            case "" or "YM" or "MY":
                return true;
            case "NN" or "YNN" or "NYN" or "NNY":
                (Fields.Month, Fields.Day) = (first, second);
                return true;
            case "NNN":
                (Fields.Month, Fields.Day, Fields.Year) = (first, second, FullYear(third));
                return true;
            case "YN" or "NY":
                Fields.Month = first;
                return true;
            case "MN" or "YMN" or "YNM" or "MNY" or "MYN" or "NMY" or "NYM":
                Fields.Day = first;
                return true;
            // The culture writes a day after its month, and a year before it.
            case "NM":
                Fields.Year = FullYear(first);
                return true;
            case "MNN" or "NMN" or "NNM":
                (Fields.Day, Fields.Year) = (first, FullYear(second));
                if (!Fields.HasRealDate)
                    (Fields.Year, Fields.Day) = (FullYear(first), second);
                return true;
            default:
                return false;
        }
    }
}
