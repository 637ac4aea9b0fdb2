using static System.TimePattern;

namespace System;

/// <summary>Reads text by a custom format. When it is loose, there may be any spaces between its parts.</summary>
internal struct DateReader(string text, bool isLoose)
{
    public DateFields Fields;
    private int _at;
    private bool _hasFailed;

    public readonly bool IsAtEnd => _at == text.Length;

    public bool Follows(string pattern)
    {
        foreach (var (letter, count, literal) in new Parts(pattern.Replace(".F", "F")))
        {
            while (isLoose && Take(" ")) { }
            if (literal is not null)
                _hasFailed = !Take(literal);
            else if (!isLoose || letter != ' ')
                ReadPart(letter, count);
            if (_hasFailed)
                return false;
        }
        return true;
    }

    private void ReadPart(char letter, int count)
    {
        Fields.HasTime |= letter is 'H' or 'h' or 'm' or 's';
        switch (letter)
        {
            case 'y':
                int year = Number(count, Math.Max(count, 2));
                Fields.Year = count > 2 ? year : year + (year < 50 ? 2000 : 1900);
                break;
            case 'M':
                Fields.Month = count <= 2 ? Number(count, 2) : 1 + Name(MonthNames, count);
                break;
            case 'd' when count <= 2:
                Fields.Day = Number(count, 2);
                break;
            case 'd':
                Fields.Weekday = Name(Enum.GetNames<DayOfWeek>(), count);
                break;
            case 'H' or 'h':
                Fields.Hour = Number(count, 2);
                break;
            case 'm':
                Fields.Minute = Number(count, 2);
                break;
            case 's':
                Fields.Second = Number(count, 2);
                break;
            case 'f' or 'F':
                ReadFraction(letter, count);
                break;
            case 't':
                Fields.IsAfternoon = Name(count == 1 ? ["A", "P"] : ["AM", "PM"], 0) == 1;
                break;
            case 'K' or 'z':
                ReadOffset(isOptional: letter == 'K', hasMinutes: letter == 'K' || count > 2);
                break;
            case 'Z' when count == 1:
                ReadOffset(isOptional: false);
                break;
            default:
                _hasFailed = !Take(new(letter, count));
                break;
        }
    }

    private void ReadFraction(char letter, int count)
    {
        if (letter == 'F')
            Take(".");
        int start = _at,
            digits = Number(letter == 'f' ? count : 0, count);
        Fields.Fraction = digits * (int)Math.Pow(10, 7 - (_at - start));
    }

    private void ReadOffset(bool isOptional, bool? hasMinutes = null)
    {
        Fields.IsUniversal = Take("Z") || Take("GMT");
        int sign =
            Take("+") ? 1
            : Take("-") ? -1
            : 0;
        if (sign != 0)
        {
            int hours = Number(1, 2);
            int minutes = hasMinutes is false ? 0 : Number(Take(":") || hasMinutes is true ? 2 : 0, 2);
            Fields.OffsetMinutes = sign * (60 * hours + minutes);
        }
        else if (Fields.IsUniversal)
            Fields.OffsetMinutes = 0;
        else
            _hasFailed = !isOptional;
    }

    private bool Take(string word)
    {
        bool found = text.AsSpan(_at).StartsWith(word, StringComparison.OrdinalIgnoreCase);
        if (found)
            _at += word.Length;
        return found;
    }

    private int Name(string[] names, int count)
    {
        for (int i = 0; i < names.Length; i++)
            if (Take(Abridged(names[i], count)))
                return i;
        _hasFailed = true;
        return 0;
    }

    private int Number(int fewest, int most)
    {
        int value = 0,
            length = 0;
        for (; length < most && _at < text.Length && char.IsAsciiDigit(text[_at]); length++)
            value = value * 10 + text[_at++] - '0';
        _hasFailed |= length < fewest;
        return value;
    }
}
