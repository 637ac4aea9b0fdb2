namespace Library;

public static class Catalogue
{
    public static string FirstTitle() => new Novel().Title;
}
