using System.Collections.ObjectModel;
using System.Collections.Specialized;
using System.ComponentModel;
using System.ComponentModel.DataAnnotations;

static class Converters
{
    [TypeConverter(typeof(SpotConverter))]
    record Spot(int X, int Y);

    class SpotConverter : TypeConverter
    {
        public override object ConvertFrom(ITypeDescriptorContext context, CultureInfo culture, object value) =>
            value is string text ? new Spot(text[0] - 'a', text[1] - '1') : base.ConvertFrom(context, culture, value);
    }

    class Settings
    {
        [DefaultValue(8080), Description("Where to listen"), Range(1, 9999)]
        public int Port { get; set; } = 8080;

        [DisplayName("Host name"), Required]
        public string Host { get; set; }

        [Browsable(false)]
        public Spot Home { get; } = new(1, 2);
    }

    public static void Run()
    {
        (Type, string)[] cases =
        [
            (typeof(int), "0x1F"),
            (typeof(int), "x"),
            (typeof(byte), "300"),
            (typeof(ulong), " 7 "),
            (typeof(double), "1e-3"),
            (typeof(decimal), "1.50"),
            (typeof(bool), "true"),
            (typeof(bool), "yes"),
            (typeof(char), "c"),
            (typeof(int?), ""),
            (typeof(DayOfWeek), "friday"),
            (typeof(AttributeTargets), "Class, Enum"),
            (typeof(TimeSpan), "1.02:03:04"),
            (typeof(DateTime), "2024-02-29 13:14"),
            (typeof(DateTimeOffset), "2024-02-29T13:14:15+02:00"),
            (typeof(DateOnly), "2024-02-29"),
            (typeof(TimeOnly), "13:14"),
            (typeof(Version), "1.2.3"),
            (typeof(Half), "1.5"),
            (typeof(Int128), "-170141183460469231731687303715884105728"),
            (typeof(Uri), "https://example.org/a b?q=1#top"),
            (typeof(Guid), "0f8fad5b-d9cb-469f-a165-70867728950e"),
            (typeof(Spot), "c4"),
            (typeof(Settings), "?"),
        ];
        foreach (var (type, text) in cases)
            Show(() =>
            {
                TypeConverter converter = TypeDescriptor.GetConverter(type);
                object value = converter.ConvertFromInvariantString(text);
                return Each(converter.GetType().Name, value, converter.ConvertToInvariantString(value));
            });
        Show(() => TypeDescriptor.GetConverter(typeof(DayOfWeek)).GetStandardValues());
        var settings = new Settings();
        TypeDescriptor.GetProperties(settings)["Port"].SetValue(settings, 10_000);
        foreach (PropertyDescriptor property in TypeDescriptor.GetProperties(settings))
            Show(() =>
                Each(
                    property.DisplayName,
                    property.Description,
                    property.IsBrowsable,
                    property.IsReadOnly,
                    property.GetValue(settings),
                    property.CanResetValue(settings)
                )
            );
        List<ValidationResult> faults = [];
        Show(() => Each(Validator.TryValidateObject(settings, new(settings), faults, true), faults));
        var observed = new ObservableCollection<int> { 1, 2 };
        observed.CollectionChanged += (_, change) => Show(() => Each(change.Action, change.NewItems, change.OldItems));
        observed.Move(0, 1);
        observed.Remove(2);
        Show(() => new NameValueCollection { { "a", "1" }, { "A", "2" } }["a"]);
    }
}
