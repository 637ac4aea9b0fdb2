Option Strict On

Imports System
Imports System.Collections.Generic
Imports System.Linq
Imports Depot

Module Program
    Structure Slot
        Public Row As Integer
        Public Label As String
    End Structure

    Class Crate
        Inherits Shelf(Of String)

        Protected Overrides Function Accepts(item As String) As Boolean
            Return item <> ""
        End Function
    End Class

    Function NextTicket() As Integer
        Static last As Integer = 40
        last += 1
        Return last
    End Function

    Iterator Function Halves(n As Integer) As IEnumerable(Of Double)
        For i = n To 1 Step -2
            Yield i / 2
        Next
    End Function

    Sub Twice(ByRef n As Integer)
        n *= 2
    End Sub

    Function Main(args As String()) As Integer
        If args.Length = 0 Then
            Console.WriteLine("Inventory")
            Return 0
        End If

        Dim crate As New Crate
        AddHandler crate.Added, Sub(item) Console.WriteLine("added " & item)
        For Each item In {"nail", Nothing, "bolt"}
            Try
                crate.Add(item)
            Catch full As ArgumentException When full.ParamName = "item"
                Console.WriteLine(full.Message)
            End Try
        Next
        Twice(crate.Capacity)
        Console.WriteLine(crate.Describe() & " " & crate.Capacity & " " & Shelf(Of String).Made & " " & 1.5D & True)

        Dim slots(1, 1) As Slot
        With slots(1, 1)
            .Row = NextTicket() + NextTicket()
            .Label = "top"
        End With
        ReDim Preserve slots(1, 3)
        Dim boxed As Object = slots(1, 1)
        Dim copy As Object = boxed
        Console.WriteLine($"{DirectCast(copy, Slot).Row} {slots.Length} {copy Is boxed} {copy.Equals(boxed)}")

        Console.WriteLine(String.Join(",", From h In Halves(7) Where h > 1 Order By h Select CInt(h)))
        Console.WriteLine(CInt("12.5") & " " & CDbl("1,000.25") & " " & 7 \ 2 & " " & -7 Mod 3 & " " & 2 ^ 10)
        Select Case args(0)
            Case "A" To "H"
                Console.WriteLine("early")
            Case Is > "H"
                Console.WriteLine("late")
        End Select
        Try
            Console.WriteLine(CInt(args(0)))
        Catch wrong As InvalidCastException
            Console.WriteLine(wrong.Message)
        End Try
        Try
            Return Integer.MaxValue + args.Length
        Catch overflow As OverflowException
            Return 5
        End Try
    End Function
End Module
