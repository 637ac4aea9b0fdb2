// Unions, records, closures, lists, sequences and tail calls, on the real FSharp.Core.
open System

type Shape =
    | Circle of radius: float
    | Rectangle of width: float * height: float

type Player = { Name: string; Score: int }

exception Foul of string

let area shape =
    match shape with
    | Circle r -> Math.PI * r * r
    | Rectangle(w, h) -> w * h

let rec isEven n = n = 0 || isOdd (n - 1)
and isOdd n = n <> 0 && isEven (n - 1)

let say (value: obj) = Console.WriteLine value

[<EntryPoint>]
let main _ =
    [ Circle 1.0; Rectangle(2.0, 3.5) ] |> List.map area |> List.sum |> say
    let players = [ { Name = "b"; Score = 2 }; { Name = "a"; Score = 2 }; { Name = "c"; Score = 1 } ]
    players |> List.sort |> List.map (fun p -> p.Name) |> String.concat "," |> say
    players |> Seq.groupBy (fun p -> p.Score) |> Seq.map (snd >> Seq.length) |> Seq.toList |> say
    say ({ players.Head with Score = 2 } = players.Head)
    Map.ofList [ 2, "two"; 1, "one" ] |> Map.tryFind 2 |> say
    seq { for i in 1..10 do if i % 3 = 0 then yield i * i } |> Set.ofSeq |> Set.maxElement |> say
    Array.init 5 (fun i -> int64 i <<< 33) |> Array.rev |> Array.fold (+) 0L |> say
    say (isEven 1000001)
    say (string 1.5 + string (int "42"), compare (1, "a") (1, "b"))

    try
        raise (Foul "offside")
    with Foul why ->
        say why

    try
        failwith "stop"
    with Failure message ->
        message.Length
