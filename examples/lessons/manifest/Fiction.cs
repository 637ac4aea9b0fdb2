namespace Library;

public class Novel
{
    public string Title => "A Tale of Two Modules";
}
